// A decision under loose locks. As on the processor, its regrets are kept in the cone of the
// strategies within the bounds, so that every iteration's strategy obeys them.

const ROUNDS = 2u;  // of finding the point of the cone that is nearest
const STEEP = 1e7;  // regrets this far apart project onto the best corner of the bounds

var<private> regrets: array<vec4f, ACTIONS>;
var<private> lows: array<vec4f, ACTIONS + 1u>;  // the last is for all the wagers together
var<private> highs: array<vec4f, ACTIONS + 1u>;
var<private> heights: array<vec4f, ACTIONS>;
var<private> shares: array<vec4f, ACTIONS>;

// In training, set the regrets to S × σ, for the total S and the bounded strategy σ that come
// nearest to them. In a best response, return the most that a bounded strategy gets of them.
fn keep_within_bounds(step: Step) -> vec4f {
    for (var row = 0u; row <= step.actions; row++) {
        lows[row] = load(job.own, REGRET, step.bounds + row);
        highs[row] = load(job.own, AVERAGE, step.bounds + row);
    }
    var total = vec4f();
    var least = vec4f(select(SMALLEST, LEAST_TOTAL, job.mode == TRAIN));
    for (var action = 0u; action < step.actions; action++) {
        least = max(least, abs(regrets[action]) / STEEP);
        total += max(regrets[action], vec4f()) * vec4f(highs[action] > vec4f(LEAST_TOTAL));
    }
    for (var round = 0u; round < ROUNDS; round++) {
        project(step, select(least, max(total, least), job.mode == TRAIN));
        var along = vec4f();
        var squares = vec4f();
        for (var action = 0u; action < step.actions; action++) {
            along += regrets[action] * shares[action];
            squares += shares[action] * shares[action];
        }
        if job.mode == RESPOND { return along; }
        total = along / squares;
    }
    for (var action = 0u; action < step.actions; action++) {
        regrets[action] = shares[action] * max(total, least);
    }
    return vec4f();
}

// Set `shares` to the strategy within the bounds that is nearest to regrets / total.
fn project(step: Step, total: vec4f) {
    // No share is above 1, so a wider gap between two regrets counts as 1. That suits float32.
    for (var action = 0u; action < step.actions; action++) { heights[action] = vec4f(); }
    for (var action = 0u; action < step.actions; action++) {
        var gap = total;
        for (var other = 0u; other < step.actions; other++) {
            let apart = regrets[action] - regrets[other];
            let is_below = (apart > vec4f()) | ((apart == vec4f()) & vec4<bool>(other < action));
            gap = select(gap, min(gap, apart), is_below);
        }
        for (var other = 0u; other < step.actions; other++) {
            heights[other] += select(vec4f(), gap / total, regrets[other] >= regrets[action]);
        }
    }
    share_out(0u, step.actions, vec4f(1.0));
    var wagering = vec4f();
    for (var action = step.passive; action < step.actions; action++) { wagering += shares[action]; }
    let allowed = min(max(wagering, lows[step.actions]), highs[step.actions]);
    share_out(0u, step.passive, 1.0 - allowed);
    share_out(step.passive, step.actions, allowed);
}

// Give each action its height less a level, within its bounds, at the level that gives `wanted`.
// The sum is linear between the levels at which some action meets a bound.
fn share_out(first: u32, end: u32, wanted: vec4f) {
    var under = vec4f(-1.0);
    var over = vec4f(f32(ACTIONS));
    for (var corner = 2u * first; corner < 2u * end; corner++) {
        let action = corner / 2u;
        let level = heights[action] - select(lows[action], highs[action], corner % 2u == 0u);
        let is_enough = shares_at(level, first, end) >= wanted;
        under = select(under, max(under, level), is_enough);
        over = select(min(over, level), over, is_enough);
    }
    let most = shares_at(under, first, end);
    let room = max(most - shares_at(over, first, end), vec4f(LEAST_TOTAL));
    shares_at(mix(under, over, saturate((most - wanted) / room)), first, end);
}

fn shares_at(level: vec4f, first: u32, end: u32) -> vec4f {
    var total = vec4f();
    for (var action = first; action < end; action++) {
        shares[action] = min(max(heights[action] - level, lows[action]), highs[action]);
        total += shares[action];
    }
    return total;
}
