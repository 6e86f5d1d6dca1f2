// The two ranges, four hands at a time. hands.py makes these tables, and order.wgsl the orders.
//
// A range is listed three times over in one array: all its hands, and then for each card the hands
// that hold it. So a hand is in three lists: that of all, its high card's and its low card's.

struct Hands {
    high: vec4u,  // cards
    low: vec4u,
    own_start: array<vec4u, 3>,  // of each of its lists, in its own range's array
    span: array<vec4u, 3>,  // the start and the end of the same list in the other range's array
    renamed: array<vec4u, 6>,  // the column that each renaming of the suits takes it to
}

// On one board, where each list goes from the weakest hand to the strongest.
struct Order {
    live: vec4f,  // 0 if the board blocks the hand, and else 1
    place: array<vec4u, 3>,  // in its own range's array
    ties: array<vec4u, 3>,  // the start and the end of its equals in the other range's array
}

// A start and an end share a word.
fn start_of(both: vec4u) -> vec4u { return both & vec4u(0xffffu); }
fn end_of(both: vec4u) -> vec4u { return both >> vec4u(16u); }
