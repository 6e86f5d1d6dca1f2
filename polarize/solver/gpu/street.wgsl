// One pass over one street, for one player's values. A workgroup follows the steps of one betting
// line on each deal of one part, and a thread holds QUADS sets of four hands of each player.
// Decisions need only a thread's own hands. The threads meet only in endings.wgsl.

struct Side {
    first_quad: u32,  // in `hands`, and in a board's `orders`
    quads: u32,
    start: u32,  // in `store`
    rows: u32,
}

struct Job {
    own: Side,
    other: Side,
    mode: u32,
    regret_kept: f32,
    average_kept: f32,
    negative_kept: f32,
    lookahead: f32,
    dither: u32,
    careful: u32,
    descends: u32,  // whether it only hands the other range on to the next street
    in_both: u32,  // how many columns are the same combo for both players
    stride: u32,  // of a row in `flow` and `kept`
    first_part: u32,
    first_deal: u32,  // in `store`
    deals: u32,
    arriving: u32,  // in `flow`: the other player's reach, [earlier deals, lines]
    results: u32,  // [parts, lines]
    lines: u32,
    leaving: u32,  // these three are the same for the next street
    returning: u32,
    later_lines: u32,
    kept_nodes: u32,  // 0 if no values are kept
    first_kept: u32,  // deal
}

struct Step {
    kind: u32,
    node: u32,
    source: u32,  // a row of `reach`
    row: u32,  // the first that it writes, of `reach` or `value`
    actions: u32,
    stored: u32,  // its first row in `store`; for an exit, its line on the next street
    bounds: u32,
    passive: u32,
    edge: f32,
    flat: f32,
    split: f32,
}

struct Part { first_deal: u32, end_deal: u32, earlier_deal: u32 }

struct Deal {
    board: u32,
    stands_for: f32,
    renamings: u32,  // as bits
    chance: f32,  // of each next card, under each renaming
    first_part: u32,  // of the next street
    end_part: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> hands: array<Hands>;
@group(0) @binding(2) var<storage, read> orders: array<Order>;
@group(0) @binding(3) var<storage, read> steps: array<Step>;  // first, each line's start as `row`
@group(0) @binding(4) var<storage, read> parts: array<Part>;
@group(0) @binding(5) var<storage, read> deals: array<Deal>;
@group(0) @binding(6) var<storage, read_write> store: array<vec2u>;
@group(0) @binding(7) var<storage, read_write> flow: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> kept: array<vec4f>;  // [deals, nodes]

var<private> deal: u32;
var<private> board: u32;  // where its orders start
var<private> held: u32;  // which of the thread's quads is at work
var<private> quad: u32;  // and its place in a range
var<private> reach: array<array<vec4f, QUADS>, ROWS>;  // of the other player
var<private> value: array<array<vec4f, QUADS>, ROWS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let line = group.x;
    let part = parts[job.first_part + group.y];
    let arriving = job.arriving + (part.earlier_deal * job.lines + line) * job.stride;
    var result: array<vec4f, QUADS>;
    var is_whole = true;
    for (var dealt = part.first_deal; dealt < part.end_deal; dealt++) {
        deal = dealt;
        board = deals[dealt].board * (job.own.quads + job.other.quads);
        for (var k = 0u; k < QUADS; k++) {
            if take(k, thread, job.other) { reach[0][k] = flow[arriving + quad] * live(job.other); }
        }
        is_whole &= play(steps[line].row, steps[line + 1u].row, thread);
        for (var k = 0u; k < QUADS; k++) {
            if take(k, thread, job.own) {
                result[k] += deals[dealt].stands_for * live(job.own) * value[0][k];
            }
        }
    }
    // Mesa's software adapter leaves every loop once a thread has gone round 65,535 times.
    if !is_whole || deal + 1u != part.end_deal { flow[0] = vec4f(1.0); }
    let results = job.results + ((job.first_part + group.y) * job.lines + line) * job.stride;
    for (var k = 0u; k < QUADS; k++) {
        if take(k, thread, job.own) { flow[results + quad] = result[k]; }
    }
}

// Steps come in rounds: splits, the leaves that one row of reach comes to, and then joins. A
// software adapter goes through every branch, so a plain switch would pay for a sweep at each step.
fn play(first: u32, end: u32, thread: u32) -> bool {
    var at = first;
    while at < end {
        for (; steps[at].kind <= SPLIT_LOCKED; at++) {
            for (var k = 0u; k < QUADS; k++) {
                if take(k, thread, job.other) { split(steps[at]); }
            }
        }
        if steps[at].kind == SWEEP {
            if !descends() { sweep(steps[at].source, thread); }
            at++;
        }
        for (; steps[at].kind == PAY || steps[at].kind == EXIT; at++) {
            for (var k = 0u; k < QUADS; k++) { leaf(steps[at], k, thread); }
        }
        for (; steps[at].kind >= ADD; at++) {
            for (var k = 0u; k < QUADS; k++) {
                if !descends() && take(k, thread, job.own) { note(steps[at], join(steps[at])); }
            }
        }
        at += u32(steps[at].kind == FINISH);
    }
    return at == end;
}

// Put one of the thread's quads to work, if the range is that wide.
fn take(k: u32, thread: u32, side: Side) -> bool {
    held = k;
    quad = thread + k * THREADS;
    return quad < side.quads;
}

fn descends() -> bool { return HAS_EXITS && job.descends != 0u; }

fn live(side: Side) -> vec4f { return orders[board + side.first_quad + quad].live; }

fn leaf(step: Step, k: u32, thread: u32) {
    let is_an_exit = HAS_EXITS && step.kind == EXIT;
    if !descends() && take(k, thread, job.own) {
        var found = step.edge * lead[k] + step.flat * met[k];
        if HAS_UNEVEN_SPLITS { found += step.split * tied[k]; }
        if is_an_exit { found = collect(step.stored); }
        note(step, found);
    }
    if descends() && is_an_exit && take(k, thread, job.other) {
        let line = deal * job.later_lines + step.stored;
        flow[job.leaving + line * job.stride + quad] = reach[step.source][k];
    }
}

fn join(step: Step) -> vec4f {
    if step.kind != ADD && (step.kind != CHOOSE || job.mode != RESPOND) { return choose(step); }
    var found = value[step.row][held];
    for (var action = 1u; action < step.actions; action++) {
        let next = value[step.row + action][held];
        found = select(max(found, next), found + next, step.kind == ADD);
    }
    return found;
}

fn note(step: Step, found: vec4f) {
    value[step.row][held] = found;
    if HAS_EXTRAS && job.kept_nodes != 0u {
        let node = (deal - job.first_kept) * job.kept_nodes + step.node;
        kept[node * job.stride + quad] = found * live(job.own);
    }
}

// Share the other player's reach among their actions, and in training add to their average.
fn split(step: Step) {
    let table = select(AVERAGE, REGRET, job.mode == TRAIN || step.kind == SPLIT_LOCKED);
    var total = vec4f();
    for (var action = 0u; action < step.actions; action++) {
        let regret = load(job.other, table, step.stored + action);
        reach[step.row + action][held] = regret;
        total += regret;
    }
    let here = reach[step.source][held];
    let fresh = (here + TREMBLE) * (1.0 - job.average_kept);
    for (var action = 0u; action < step.actions; action++) {
        let share = reach[step.row + action][held] / total;
        reach[step.row + action][held] = here * share;
        if job.mode == TRAIN && !descends() && step.kind == SPLIT {
            let past = job.average_kept * load(job.other, AVERAGE, step.stored + action);
            save(job.other, AVERAGE, step.stored + action, past + fresh * share);
        }
    }
}

// Return the value of the player's own decision, and in training add to its regrets.
fn choose(step: Step) -> vec4f {
    let table = select(AVERAGE, REGRET, job.mode == TRAIN || step.kind == CHOOSE_LOCKED);
    var total = vec4f();
    var weighted = vec4f();
    for (var action = 0u; action < step.actions; action++) {
        regrets[action] = load(job.own, table, step.stored + action);
        total += regrets[action];
    }
    for (var action = 0u; action < step.actions; action++) {
        weighted += regrets[action] / total * value[step.row + action][held];
    }
    if job.mode == FOLLOW || step.kind == CHOOSE_LOCKED { return weighted; }
    for (var action = 0u; action < step.actions; action++) {
        let gain = value[step.row + action][held] - weighted;
        regrets[action] = job.regret_kept * regrets[action] + gain;
    }
    if HAS_BOUNDS && step.kind == CHOOSE_BOUNDED {
        let best = keep_within_bounds(step);
        if job.mode == RESPOND { return weighted + best; }
    } else if HAS_EXITS {
        return look_ahead(step, weighted);
    }
    for (var action = 0u; action < step.actions; action++) {
        save(job.own, REGRET, step.stored + action, regrets[action]);
    }
    return weighted;
}

// Before the river a regret keeps its sign, and earlier decisions get a taste of the new strategy.
fn look_ahead(step: Step, mean: vec4f) -> vec4f {
    var total = vec4f();
    var weighted = vec4f();
    for (var action = 0u; action < step.actions; action++) {
        let at = address(job.own, REGRET, step.stored + action);
        let regret = regrets[action] + job.negative_kept * min(whole_floats(at), vec4f());
        set_whole_floats(at, regret);
        let positive = max(regret, vec4f(SMALLEST));
        total += positive;
        weighted += positive / total * (value[step.row + action][held] - weighted);
    }
    return mix(mean, weighted, job.lookahead);
}

// Add up a line's values over the next cards, under each renaming of the suits.
fn collect(line: u32) -> vec4f {
    let here = deals[deal];
    var total = vec4f();
    for (var left = here.renamings; left != 0u; left &= left - 1u) {
        let columns = hands[job.own.first_quad + quad].renamed[firstTrailingBit(left)];
        let quads = columns / 4u;
        let lanes = columns % 4u;
        for (var part = here.first_part; part < here.end_part; part++) {
            let row = job.returning + (part * job.later_lines + line) * job.stride;
            total += vec4f(
                flow[row + quads.x][lanes.x],
                flow[row + quads.y][lanes.y],
                flow[row + quads.z][lanes.z],
                flow[row + quads.w][lanes.w],
            );
        }
    }
    return here.chance * total;
}

// A player's numbers lie as [regrets and averages, deals, rows, quads].
fn address(side: Side, table: u32, row: u32) -> u32 {
    let block = table * job.deals + deal - job.first_deal;
    return side.start + (block * side.rows + row) * side.quads + quad;
}

fn load(side: Side, table: u32, row: u32) -> vec4f {
    let at = address(side, table, row);
    if !IS_PACKED { return max(whole_floats(at), vec4f(SMALLEST)); }
    let halves = (store[at].xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
    return bitcast<vec4f>((halves << vec4u(DROPPED_BITS)) | bitcast<vec4u>(vec4f(SMALLEST)));
}

fn save(side: Side, table: u32, row: u32, numbers: vec4f) {
    let at = address(side, table, row);
    let positive = clamp(numbers, vec4f(SMALLEST), vec4f(LARGEST));
    if !IS_PACKED {
        set_whole_floats(at, positive);
    } else {
        let bits = bitcast<vec4u>(positive) + job.dither;
        let halves = (bits >> vec4u(DROPPED_BITS)) & vec4u(0xffffu);
        store[at] = halves.xz | (halves.yw << vec2u(16u));
    }
}

fn whole_floats(at: u32) -> vec4f {
    return bitcast<vec4f>(vec4u(store[2u * at], store[2u * at + 1u]));
}

fn set_whole_floats(at: u32, numbers: vec4f) {
    store[2u * at] = bitcast<vec2u>(numbers.xy);
    store[2u * at + 1u] = bitcast<vec2u>(numbers.zw);
}
