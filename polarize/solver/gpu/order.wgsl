// Put both ranges in order on each board. A hand finds its places by counting the others.

struct Counts {
    oop_quads: u32,
    quads: u32,  // of both players, with OOP's first
    first_board: u32,
}

@group(0) @binding(0) var<uniform> counts: Counts;
@group(0) @binding(1) var<storage, read> hands: array<Hands>;
@group(0) @binding(2) var<storage, read> strengths: array<vec4u>;  // [boards, quads]
@group(0) @binding(3) var<storage, read_write> orders: array<Order>;  // [boards, quads]

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let quad = id.x;
    let board = (counts.first_board + id.y) * counts.quads;
    if quad >= counts.quads { return; }
    let strength = strengths[board + quad];
    let cards = array(hands[quad].high, hands[quad].low);
    let columns = 4u * quad + vec4u(0u, 1u, 2u, 3u);
    var order = Order(vec4f(strength > vec4u()), hands[quad].own_start, hands[quad].span);
    for (var list = 0u; list < 3u; list++) {
        order.ties[list] = start_of(order.ties[list]) * 0x10001u;
    }
    for (var column = 0u; column < 4u * counts.quads; column++) {
        let theirs = vec4u(strengths[board + column / 4u][column % 4u]);
        let high = vec4u(hands[column / 4u].high[column % 4u]);
        let low = vec4u(hands[column / 4u].low[column % 4u]);
        let in_high = vec4u((cards[0] == high) | (cards[0] == low));
        let in_low = vec4u((cards[1] == high) | (cards[1] == low));
        if (column / 4u < counts.oop_quads) == (quad < counts.oop_quads) {
            let is_earlier = (theirs == strength) & (vec4u(column) < columns);
            let before = vec4u((theirs < strength) | is_earlier);
            order.place[0] += before;
            order.place[1] += before * in_high;
            order.place[2] += before * in_low;
        } else {
            let before = vec4u(theirs < strength) + (vec4u(theirs <= strength) << vec4u(16u));
            order.ties[0] += before;
            order.ties[1] += before * in_high;
            order.ties[2] += before * in_low;
        }
    }
    orders[board + quad] = order;
}
