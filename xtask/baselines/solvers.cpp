// The speed baseline: what a strong C++ contestant submits. Block reads, a padded byte grid,
// an array queue, one cell at a time. It trusts its input.
// Build: g++ -O2 -o baseline solvers.cpp      Run: baseline poj2251|uva784|bucket-brigade < input
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <unistd.h>
#include <vector>

static std::vector<char> buffer(1 << 16);
static size_t head = 0, tail = 0;

// The next line without its line end; valid until the next call.
static bool next_line(std::string_view &line) {
    for (;;) {
        char *start = buffer.data() + head;
        if (char *end = (char *)memchr(start, '\n', tail - head)) {
            head = end - buffer.data() + 1;
            if (end > start && end[-1] == '\r') end--;
            line = {start, size_t(end - start)};
            return true;
        }
        memmove(buffer.data(), start, tail - head);
        tail -= head, head = 0;
        if (tail == buffer.size()) buffer.resize(2 * tail);
        ssize_t got = read(0, buffer.data() + tail, buffer.size() - tail);
        if (got <= 0) {
            line = {buffer.data(), tail};
            head = tail;
            return tail > 0;
        }
        tail += got;
    }
}

static bool next_filled_line(std::string_view &line) {
    while (next_line(line))
        if (!line.empty()) return true;
    return false;
}

static const char *read_number(const char *at, const char *end, int &value) {
    while (at < end && *at == ' ') at++;
    for (value = 0; at < end && *at >= '0' && *at <= '9'; at++) value = value * 10 + *at - '0';
    return at;
}

// Reads a levels x rows x cols block and returns the steps from `from` to `to`, or -1.
static int read_and_search(int levels, int rows, int cols, char wall, char from, char to) {
    static std::vector<char> cell;
    static std::vector<int> queue;
    const int width = cols + 1, area = width * (rows + 1);
    cell.assign(size_t(area) * (levels + 2), wall);
    queue.resize(size_t(levels) * rows * cols + 1);
    std::string_view line;
    for (int l = 1; l <= levels; l++)
        for (int r = 0; r < rows && next_filled_line(line); r++)
            memcpy(&cell[size_t(l) * area + r * width], line.data(), cols);
    char *grid = cell.data();
    int *q = queue.data(), front = 0, back = 0;
    q[back++] = (char *)memchr(grid, from, cell.size()) - grid;
    grid[q[0]] = wall;
    const int moves[6] = {1, -1, width, -width, area, -area};
    for (int steps = 1; front < back; steps++)
        for (int last = back; front < last; front++)
            for (int move : moves) {
                int next = q[front] + move;
                if (grid[next] == wall) continue;
                if (grid[next] == to) return steps;
                grid[next] = wall;
                q[back++] = next;
            }
    return -1;
}

static void poj2251() {
    std::string_view line;
    while (next_filled_line(line)) {
        int size[3];
        const char *at = line.data();
        for (int &n : size) at = read_number(at, line.data() + line.size(), n);
        if (size[0] == 0) break;
        int steps = read_and_search(size[0], size[1], size[2], '#', 'S', 'E');
        if (steps < 0) fputs("Trapped!\n", stdout);
        else printf("Escaped in %d minute(s).\n", steps);
    }
}

static void uva784() {
    std::string_view line;
    int mazes = 0;
    if (next_filled_line(line)) read_number(line.data(), line.data() + line.size(), mazes);
    std::string text, out;
    std::vector<size_t> starts;
    std::vector<char> cell;
    std::vector<int> stack;
    while (mazes--) {
        text.clear(), starts.assign(1, 0);
        size_t width = 1;
        while (next_line(line) && (line.empty() || line[0] != '_')) {
            text += line;
            starts.push_back(text.size());
            if (line.size() >= width) width = line.size() + 1;
        }
        const size_t rows = starts.size() - 1;
        cell.assign((rows + 2) * width, 'X');
        for (size_t r = 0; r < rows; r++)
            memcpy(&cell[(r + 1) * width], text.data() + starts[r], starts[r + 1] - starts[r]);
        char *grid = cell.data();
        if (char *star = (char *)memchr(grid, '*', cell.size())) {
            *star = '#';
            stack.assign(1, star - grid);
        }
        const int moves[4] = {1, -1, int(width), -int(width)};
        while (!stack.empty()) {
            int at = stack.back();
            stack.pop_back();
            for (int move : moves)
                if (grid[at + move] == ' ') grid[at + move] = '#', stack.push_back(at + move);
        }
        out.clear();
        for (size_t r = 0; r < rows; r++)
            out.append(grid + (r + 1) * width, starts[r + 1] - starts[r]).push_back('\n');
        out.append(line).push_back('\n');
        fwrite(out.data(), 1, out.size(), stdout);
    }
}

int main(int argc, char **argv) {
    static char out[1 << 16];
    setvbuf(stdout, out, _IOFBF, sizeof out);
    const std::string problem = argc > 1 ? argv[1] : "";
    if (problem == "poj2251") poj2251();
    else if (problem == "uva784") uva784();
    else if (problem == "bucket-brigade") printf("%d\n", read_and_search(1, 10, 10, 'R', 'L', 'B') - 1);
    else return fputs("usage: baseline poj2251|uva784|bucket-brigade < input\n", stderr), 2;
}
