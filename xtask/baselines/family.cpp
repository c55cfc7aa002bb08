// The speed baseline for gridcore's examples: what a strong C++ contestant submits. Block reads, a
// padded byte grid, array and bucket queues. It trusts its input.
// Build: g++ -std=c++17 -O2 -o family family.cpp    Run: family <example> < input
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <unistd.h>
#include <vector>

using std::vector;

static char buffer[1 << 16], *head = buffer, *tail = buffer;

static bool refill() {
    ssize_t got = read(0, buffer, sizeof buffer);
    head = buffer, tail = buffer + std::max<ssize_t>(got, 0);
    return got > 0;
}

static int peek() { return head < tail || refill() ? *head : EOF; }

static bool has_more() {
    while (peek() != EOF && peek() <= ' ') head++;
    return peek() != EOF;
}

static int number() {
    int value = 0;
    for (has_more(); peek() >= '0'; head++) value = 10 * value + *head - '0';
    return value;
}

static void read_row(char *row, int length) {
    for (has_more(); length > 0 && peek() != EOF;) {
        int part = std::min<long>(length, tail - head);
        memcpy(row, head, part);
        row += part, head += part, length -= part;
    }
}

// Rows of characters inside a border, so that a step is an addition.
struct Grid {
    int rows, columns, width;
    vector<char> cell;

    Grid(int rows, int columns, char border)
        : rows(rows), columns(columns), width(columns + 1), cell((rows + 2) * width + 2, border) {}
    int at(int row, int column) const { return (row + 1) * width + column + 1; }
    int last() const { return at(rows - 1, columns - 1); }
    int find(char mark) const { return (const char *)memchr(cell.data(), mark, cell.size()) - cell.data(); }
};

static Grid read_grid(int rows, int columns, char border) {
    Grid grid(rows, columns, border);
    for (int row = 0; row < rows; row++) read_row(&grid.cell[grid.at(row, 0)], columns);
    return grid;
}

static Grid read_grid(char border) {
    int rows = number(), columns = number();
    return read_grid(rows, columns, border);
}

// Never freed or cleared, so only the pages that a search touches cost anything.
static int *queue_of(size_t length) { return new int[length + 1]; }

template <int MOVES> static void regions() {
    Grid grid = read_grid('#');
    char *cell = grid.cell.data();
    const int w = grid.width, moves[8] = {1, -1, w, -w, w + 1, w - 1, 1 - w, -1 - w};
    int *stack = queue_of(grid.cell.size()), count = 0, largest = 0;
    for (int first = 0, last = grid.last(); first <= last; first++) {
        if (cell[first] == '#') continue;
        int size = 0, top = 0;
        for (cell[first] = '#', stack[top++] = first; top > 0; size++)
            for (int from = stack[--top], way = 0; way < MOVES; way++)
                if (int to = from + moves[way]; cell[to] != '#') cell[to] = '#', stack[top++] = to;
        count++, largest = std::max(largest, size);
    }
    printf("%d %d\n", count, largest);
}

static void labyrinth() {
    Grid grid = read_grid('#');
    char *cell = grid.cell.data();
    const int moves[4] = {-1, 1, -grid.width, grid.width}, start = grid.find('A'), end = grid.find('B');
    int *queue = queue_of(grid.cell.size()), front = 0, back = 0;
    // A cell that has been reached holds the way that led to it, and is below '.' like a wall.
    for (cell[start] = '#', queue[back++] = start; front < back && cell[end] == 'B';)
        for (int from = queue[front++], way = 0; way < 4; way++)
            if (int to = from + moves[way]; cell[to] >= '.') cell[to] = way, queue[back++] = to;
    if (cell[end] == 'B') return void(puts("NO"));
    std::string letters;
    for (int at = end; at != start; at -= moves[int(cell[at])]) letters += "LRUD"[int(cell[at])];
    std::reverse(letters.begin(), letters.end());
    printf("YES\n%zu\n%s\n", letters.size(), letters.c_str());
}

static void knight() {
    vector<char> seen;
    vector<int> queue;
    for (int clean_side = 0; has_more();) {
        const int side = number(), w = side + 2;
        const int moves[8] = {w + 2, w - 2, 2 - w, -2 - w, 2 * w + 1, 2 * w - 1, 1 - 2 * w, -1 - 2 * w};
        int ends[2], front = 0, back = 0, steps = 0;
        for (int &end : ends) end = (number() + 1) * w + 1, end += number();
        if (side != clean_side) {
            seen.assign((side + 5) * w, 1);
            for (int row = 0; row < side; row++) memset(&seen[(row + 2) * w + 2], 0, side);
        }
        queue.resize(std::max<size_t>(queue.size(), side * side));
        char *cell = seen.data();
        int *q = queue.data();
        for (cell[ends[0]] = 1, q[back++] = ends[0]; front < back && !cell[ends[1]]; steps++)
            for (int last = back; front < last; front++)
                for (int move : moves)
                    if (int to = q[front] + move; !cell[to]) cell[to] = 1, q[back++] = to;
        printf("%d\n", cell[ends[1]] ? steps : -1);
        // After a short search, it is quicker to unmark its cells than to lay a new board.
        clean_side = 32 * back < side * side ? side : 0;
        while (clean_side && back > 0) cell[q[--back]] = 0;
    }
}

static void spread() {
    std::string text;
    for (; peek() != EOF; head = tail) text.append(head, tail);
    const int w = text.find('\n') + 1, moves[4] = {1, -1, w, -w};
    text.insert(0, w, '\n').append(w, '\n');
    char *cell = text.data();
    int *queue = queue_of(text.size()), front = 0, back = 0, rounds = -1;
    for (int at = 0, size = text.size(); at < size; at++)
        if (cell[at] == '#') queue[back++] = at;
    for (; front < back; rounds++)
        for (int last = back; front < last; front++)
            for (int move : moves)
                if (int to = queue[front] + move; cell[to] == '.') cell[to] = '#', queue[back++] = to;
    rounds < 0 ? puts("never") : printf("%d\n", rounds);
}

static void walls() {
    const int columns = number(), rows = number();
    Grid grid = read_grid(rows, columns, '#');
    char *cell = grid.cell.data();
    const int moves[4] = {1, -1, grid.width, -grid.width}, goal = grid.last();
    vector<int> now{grid.at(0, 0)}, later;
    cell[now[0]] = '#';
    for (int broken = 0;; broken++, now.swap(later))
        while (!now.empty()) {
            int from = now.back();
            now.pop_back();
            if (from == goal) return void(printf("%d\n", broken));
            for (int move : moves)
                if (int to = from + move; cell[to] != '#')
                    (cell[to] == '0' ? now : later).push_back(to), cell[to] = '#';
        }
}

static void climb() {
    const int rows = number(), columns = number(), w = columns + 1, moves[4] = {1, -1, w, -w};
    // A cell that has been reached is too high to climb, like the border.
    const int closed = 1 << 30, goal = rows * w + columns - 1;
    vector<int> height((rows + 2) * w, closed);
    for (int row = 1; row <= rows; row++)
        for (int column = 0; column < columns; column++) height[row * w + column] = number();
    vector<std::pair<int, int>> now{{w, height[w]}}, later;
    int steps = 0;
    for (height[w] = closed; !now.empty() && height[goal] != closed; steps++, now.swap(later), later.clear())
        for (auto [from, level] : now)
            for (int move : moves)
                if (int to = from + move; height[to] <= level + 1)
                    later.push_back({to, height[to]}), height[to] = closed;
    printf("%d\n", height[goal] == closed ? steps : -1);
}

// A search whose states are a cell and a number below 64. Each cell has a bit for each number.
// `enter` gives the number after a step onto a cell, or -1 where that step is not allowed.
template <class Bits, class Enter, class Goal>
static int layered(const Grid &grid, int start, Enter enter, Goal is_goal) {
    const int moves[4] = {1, -1, grid.width, -grid.width};
    vector<Bits> seen(grid.cell.size());
    vector<int> now{start << 6}, later;
    seen[start] = 1;
    for (int steps = 0; !now.empty(); steps++, now.swap(later), later.clear())
        for (int state : now) {
            if (is_goal(state >> 6)) return steps;
            for (int move : moves) {
                int to = (state >> 6) + move, layer = enter(grid.cell[to], state & 63);
                if (layer < 0 || seen[to] >> layer & 1) continue;
                seen[to] |= Bits(1) << layer, later.push_back(to << 6 | layer);
            }
        }
    return -1;
}

static void keys() {
    Grid grid = read_grid('#');
    auto enter = [](char cell, int held) {
        if (cell >= 'a') return held | 1 << (cell - 'a');
        return cell == '#' || (cell >= 'A' && !(held >> (cell - 'A') & 1)) ? -1 : held;
    };
    int steps = layered<uint64_t>(grid, grid.find('@'), enter, [&](int at) { return grid.cell[at] == '>'; });
    steps < 0 ? puts("no way out") : printf("%d\n", steps);
}

static void breaks() {
    const int rows = number(), columns = number(), most = number();
    Grid grid = read_grid(rows, columns, '#');
    auto enter = [=](char cell, int used) { return cell == '0' ? used : cell == '1' && used < most ? used + 1 : -1; };
    printf("%d\n", layered<uint16_t>(grid, grid.at(0, 0), enter, [goal = grid.last()](int at) { return at == goal; }));
}

// Dijkstra's search on a ring of buckets. `steps` offers each next state with a cost below 128.
template <class Steps, class Goal> static int cheapest(int states, vector<int> sources, Steps steps, Goal is_goal) {
    vector<int> best(states, 1 << 30), bucket[128];
    for (int source : sources) best[source] = 0;
    bucket[0] = sources;
    for (int cost = 0, most = 0; cost <= most; bucket[cost++ & 127].clear())
        for (int state : bucket[cost & 127]) {
            if (best[state] != cost) continue;
            if (is_goal(state)) return cost;
            steps(state, [&](int to, int price) {
                if (cost + price >= best[to]) return;
                best[to] = cost + price, most = std::max(most, cost + price);
                bucket[(cost + price) & 127].push_back(to);
            });
        }
    return -1;
}

static void risk() {
    Grid grid = read_grid('#');
    const char *cell = grid.cell.data();
    const int moves[4] = {1, -1, grid.width, -grid.width}, goal = grid.last();
    auto steps = [&](int from, auto offer) {
        for (int move : moves)
            if (cell[from + move] != '#') offer(from + move, cell[from + move] - '0');
    };
    printf("%d\n", cheapest(grid.cell.size(), {grid.at(0, 0)}, steps, [=](int at) { return at == goal; }));
}

static void runs() {
    Grid grid = read_grid('#');
    const char *cell = grid.cell.data();
    const int start = grid.at(0, 0), goal = grid.last();
    // A state is a cell and the axis of the next run.
    auto steps = [&](int state, auto offer) {
        const int along = state & 1 ? grid.width : 1;
        for (int move : {along, -along})
            for (int length = 1, at = (state >> 1) + move, price = 0; length <= 10 && cell[at] != '#'; length++, at += move)
                if (price += cell[at] - '0'; length >= 4) offer(2 * at + !(state & 1), price);
    };
    auto is_goal = [=](int state) { return state >> 1 == goal; };
    printf("%d\n", cheapest(2 * grid.cell.size(), {2 * start, 2 * start + 1}, steps, is_goal));
}

int main(int, char **argv) {
    const std::pair<const char *, void (*)()> problems[] = {
        {"rooms", regions<4>}, {"islands", regions<8>}, {"labyrinth", labyrinth}, {"knight", knight},
        {"spread", spread},    {"walls", walls},        {"climb", climb},         {"keys", keys},
        {"breaks", breaks},    {"risk", risk},          {"runs", runs}};
    for (auto [name, solve] : problems)
        if (argv[1] && !strcmp(argv[1], name)) return solve(), 0;
    return 2;
}
