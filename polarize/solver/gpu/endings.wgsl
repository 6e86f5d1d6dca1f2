// What each hand meets and beats of one row of the other player's reach.
//
// The reach goes into its three lists (see hands.wgsl), and one prefix sum runs over them all. A
// hand then takes the list of all, less those of its two cards, which both have its own combo.

var<workgroup> sums: array<f32, THREADS * CHUNK>;
var<workgroup> thread_sums: array<f32, THREADS>;
var<workgroup> group_sums: array<f32, THREADS / GROUP>;

var<private> met: array<vec4f, QUADS>;
var<private> lead: array<vec4f, QUADS>;  // wins less losses
var<private> tied: array<vec4f, QUADS>;

fn sweep(source: u32, thread: u32) {
    scatter(source, thread);
    add_up(thread);
    let whole = sums[4u * job.other.quads];
    for (var k = 0u; k < QUADS; k++) {
        let own = thread + k * THREADS;
        if own < job.own.quads {
            let at = job.own.first_quad + own;
            let cards = in_list(at, 1u) + in_list(at, 2u);
            let ties = orders[board + at].ties[0];
            let has_a_twin = 4u * own + vec4u(0u, 1u, 2u, 3u) < vec4u(job.in_both);
            let twin = select(vec4f(), reach[source][k], has_a_twin);
            met[k] = whole - cards[0] + twin;
            if HAS_UNEVEN_SPLITS { tied[k] = ties_in(at, 0u) - ties_in(at, 1u) - ties_in(at, 2u) + twin; }
            lead[k] = sum_before(start_of(ties)) + sum_before(end_of(ties)) - whole - cards[1];
        }
    }
    if HAS_EXTRAS && job.careful != 0u {
        scatter(source, thread);
        for (var k = 0u; k < QUADS; k++) {
            if thread + k * THREADS < job.own.quads { repay_blockers(k, thread, whole); }
        }
    }
}

fn scatter(source: u32, thread: u32) {
    workgroupBarrier();
    for (var k = 0u; k < QUADS; k++) {
        let other = thread + k * THREADS;
        if other < job.other.quads {
            let weights = reach[source][k];
            for (var list = 0u; list < 3u; list++) {
                let places = orders[board + job.other.first_quad + other].place[list];
                sums[places.x] = weights.x;
                sums[places.y] = weights.y;
                sums[places.z] = weights.z;
                sums[places.w] = weights.w;
            }
        }
    }
    workgroupBarrier();
}

// Replace each number by the sum of those before it: by chunks, and by groups of threads, which
// need be no subgroups. What lies past the lists is never read back.
fn add_up(thread: u32) {
    var running = 0.0;
    for (var i = 0u; i < CHUNK; i++) { running += sums[thread * CHUNK + i]; }
    thread_sums[thread] = running;
    workgroupBarrier();
    if thread < THREADS / GROUP {
        running = 0.0;
        for (var i = 0u; i < GROUP; i++) {
            let one = thread_sums[thread * GROUP + i];
            thread_sums[thread * GROUP + i] = running;
            running += one;
        }
        group_sums[thread] = running;
    }
    workgroupBarrier();
    running = 0.0;
    for (var group = 0u; group < thread / GROUP; group++) { running += group_sums[group]; }
    running += thread_sums[thread];
    for (var i = 0u; i < CHUNK; i++) {
        let one = sums[thread * CHUNK + i];
        sums[thread * CHUNK + i] = running;
        running += one;
    }
    workgroupBarrier();
}

fn sum_before(places: vec4u) -> vec4f {
    return vec4f(sums[places.x], sums[places.y], sums[places.z], sums[places.w]);
}

// Return a list's weight, and the hands' wins less their losses in it.
fn in_list(at: u32, list: u32) -> mat2x4f {
    let span = hands[at].span[list];
    let ties = orders[board + at].ties[list];
    let start = sum_before(start_of(span));
    let end = sum_before(end_of(span));
    let wins = sum_before(start_of(ties)) - start;
    return mat2x4f(end - start, wins - (end - sum_before(end_of(ties))));
}

fn ties_in(at: u32, list: u32) -> vec4f {
    let ties = orders[board + at].ties[list];
    return sum_before(end_of(ties)) - sum_before(start_of(ties));
}

// Where next to nothing is met, the differences above are only rounding. Such a hand adds up the
// hands that it does meet, while `sums` holds their plain weights.
fn repay_blockers(k: u32, thread: u32, whole: f32) {
    let at = job.own.first_quad + thread + k * THREADS;
    let is_poor = (met[k] < vec4f(LITTLE * whole)) & (orders[board + at].live > vec4f());
    if !any(is_poor) { return; }
    let high = hands[at].high;
    let low = hands[at].low;
    let ties = orders[board + at].ties[0];
    var fitting = vec4f();
    var ahead = vec4f();
    var level = vec4f();
    for (var column = 0u; column < 4u * job.other.quads; column++) {
        let other = job.other.first_quad + column / 4u;
        let a = vec4u(hands[other].high[column % 4u]);
        let b = vec4u(hands[other].low[column % 4u]);
        let place = orders[board + other].place[0][column % 4u];
        let weight = sums[place] * vec4f((high != a) & (high != b) & (low != a) & (low != b));
        fitting += weight;
        ahead += weight * (vec4f(vec4u(place) < start_of(ties)) - vec4f(vec4u(place) >= end_of(ties)));
        level += weight * vec4f((vec4u(place) >= start_of(ties)) & (vec4u(place) < end_of(ties)));
    }
    met[k] = fitting;
    lead[k] = ahead;
    if HAS_UNEVEN_SPLITS { tied[k] = level; }
}
