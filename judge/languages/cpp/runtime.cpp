// The part of the harness that is compiled once. outcomes.py gives the replies.
#include <time.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <unordered_set>

#include "harness.hpp"

namespace judge_ {
namespace {

constexpr int REQUESTS = 3, REPLIES = 4;
constexpr std::size_t MOST_REPEATS = 200000;

// Pointers, since `serve` may run before this file's own globals are constructed.
const char* cursor;
std::string *request, *answer;
bool in_stages;

void send(const std::string& line) {
    for (std::size_t sent = 0; sent < line.size();) {
        ssize_t count = ::write(REPLIES, line.data() + sent, line.size() - sent);
        if (count < 0) _exit(1);
        sent += count;
    }
}

[[noreturn]] void reply(const std::string& line) {
    std::cout.flush();
    fflush(nullptr);
    send(line);
    _exit(0);
}

void receive() {
    std::string().swap(*request);
    for (char chunk[1 << 16]; request->empty() || request->back() != '\n';) {
        ssize_t count = ::read(REQUESTS, chunk, sizeof chunk);
        if (count <= 0) _exit(1);
        request->append(chunk, count);
    }
    cursor = request->c_str();
}

[[noreturn]] void refuse(const std::string& what) { reply("invalid \"" + what + "\"\n"); }

char peek() {
    while (*cursor == ' ') cursor++;
    return *cursor;
}

bool skip(const char* word) {
    if (peek() != *word || strncmp(cursor, word, strlen(word))) return false;
    cursor += strlen(word);
    return true;
}

unsigned read_hex() {
    char digits[5] = {cursor[0], cursor[1], cursor[2], cursor[3], 0};
    cursor += 4;
    return strtoul(digits, nullptr, 16);
}

void append_utf8(std::string& text, unsigned code) {
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += char(more ? 0xFF80 >> more | code >> 6 * more : code);
    while (more--) text += char(0x80 | (code >> 6 * more & 0x3F));
}

void read_escape(std::string& text) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    char letter = *cursor++;
    if (letter != 'u') {
        const char* known = strchr(letters, letter);
        text += known ? meanings[known - letters] : letter;
        return;
    }
    unsigned code = read_hex();
    if (code >> 10 == 0xD800 >> 10 && !strncmp(cursor, "\\u", 2)) {
        cursor += 2;
        code = 0x10000 + ((code & 0x3FF) << 10 | (read_hex() & 0x3FF));
    }
    append_utf8(text, code);
}

// The length of the character that starts here, or 0 if the bytes are not UTF-8.
std::size_t utf8_length(const unsigned char* bytes, std::size_t left) {
    if (bytes[0] < 0x80) return 1;
    std::size_t length = bytes[0] < 0xC2 ? 0 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (length > left || bytes[0] > 0xF4) return 0;
    for (std::size_t i = 1; i < length; i++)
        if (bytes[i] >> 6 != 2) return 0;
    return length;
}

template <class... Values> void put_formatted(const char* format, Values... values) {
    char text[40];
    answer->append(text, snprintf(text, sizeof text, format, values...));
}

}  // namespace

void open_list() { skip("["); }

bool next_item() { return skip(",") || !(skip("]") || !*cursor); }

bool read_null() { return skip("null"); }

bool read_bool() { return skip("true") || !skip("false"); }

long long read_integer() { return strtoll(cursor, const_cast<char**>(&cursor), 10); }

double read_double() { return strtod(cursor, const_cast<char**>(&cursor)); }

char read_char() {
    std::string text;
    read_string(text);
    // A char holds one byte, so it stands for the first 256 characters of Unicode.
    return text.size() == 1 ? text[0] : text[0] << 6 | (text[1] & 0x3F);
}

void read_string(std::string& text) {
    if (peek() == '[') {
        for (open_list(); next_item();) read_string(text);
        return;
    }
    for (cursor++; *cursor != '"';) {
        char letter = *cursor++;
        if (letter == '\\') read_escape(text);
        else text += letter;
    }
    cursor++;
}

bool next_call_is(const char* name) { return skip(('"' + std::string(name) + '"').c_str()); }

void put(const char* json) { *answer += json; }

void put_comma() {
    if (answer->back() != '[') *answer += ',';
}

void put_integer(long long value) { *answer += std::to_string(value); }

void put_unsigned(unsigned long long value) { *answer += std::to_string(value); }

void put_double(double value) {
    if (!std::isfinite(value)) refuse(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    std::size_t start = answer->size();
    put_formatted("%.17g", value);
    if (answer->find_first_of(".e", start) == std::string::npos) put(".0");
}

void put_char(char value) {
    if (value & 0x80) put_formatted("\"\\u%04x\"", value & 0xFF);
    else put_string(&value, 1);
}

void put_string(const char* text, std::size_t length) {
    auto bytes = reinterpret_cast<const unsigned char*>(text);
    *answer += '"';
    for (std::size_t at = 0, step; at < length; at += step) {
        step = utf8_length(bytes + at, length - at);
        if (!step) refuse("a string that is not valid UTF-8");
        if (bytes[at] < ' ' || bytes[at] == '"' || bytes[at] == '\\') put_formatted("\\u%04x", bytes[at]);
        else answer->append(text + at, step);
    }
    *answer += '"';
}

void* read_nodes(const NodeType& type) {
    void* first = nullptr;
    if (read_null()) return first;
    std::vector<void**> openings = {&first};
    open_list();
    for (std::size_t filled = 0; next_item(); filled++) {
        if (read_null()) continue;
        void* node = *openings[filled] = type.make(read_integer());
        for (int which = 0; which < type.links; which++) {
            openings.push_back(type.link(node, which));
            *openings.back() = nullptr;
        }
    }
    return first;
}

void put_nodes(const NodeType& type, void* first) {
    std::vector<void*> order = {first};
    std::unordered_set<void*> seen;
    for (std::size_t at = 0; at < order.size(); at++) {
        if (!order[at]) continue;
        // Equal subtrees may be shared, so a repeat is no proof of a cycle. A long walk is.
        bool repeated = !seen.insert(order[at]).second;
        if (repeated && type.links == 1) refuse("a ListNode whose links run in a cycle");
        if (repeated && order.size() > 2 * seen.size() + MOST_REPEATS)
            refuse("a TreeNode whose links run in a cycle");
        for (int which = 0; which < type.links; which++) order.push_back(*type.link(order[at], which));
    }
    while (!order.empty() && !order.back()) order.pop_back();
    put("[");
    for (void* node : order) {
        put_comma();
        if (node) put_integer(type.value(node));
        else put("null");
    }
    put("]");
}

#define JUDGE_DEFINE(T)                                                               \
    void read(std::vector<T>& items) { read<std::vector<T>>(items); }                 \
    void write(const std::vector<T>& items) { write<std::vector<T>>(items); }         \
    void read(std::vector<std::vector<T>>& rows) {                                    \
        for (open_list(); next_item();) read(rows.emplace_back());                    \
    }                                                                                 \
    void write(const std::vector<std::vector<T>>& rows) {                             \
        put("[");                                                                     \
        for (const auto& row : rows) put_comma(), write(row);                         \
        put("]");                                                                     \
    }
JUDGE_COMMON_TYPES(JUDGE_DEFINE)

void next_stage() {
    if (!in_stages) return;
    std::string().swap(*request);
    // Asking for our CPU time makes the kernel bring it up to date before the judge reads it.
    timespec unused;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &unused);
    send("next null\n");
    receive();
}

void begin_arguments() {
    next_stage();
    if (in_stages) open_list();
}

int serve(void (*answer_case)(), bool is_one_call) {
    std::ios_base::Init streams;
    std::string text, line = "ok ";
    request = &text;
    answer = &line;
    receive();
    in_stages = text == "stages\n";
    // A run of calls is read and answered as it goes, so all of that is the submission's stage.
    std::string calls;
    if (in_stages && !is_one_call) {
        next_stage();
        calls.swap(text);
        next_stage();
        cursor = calls.c_str();
        in_stages = false;
    }
    if (!in_stages) open_list();
    answer_case();
    reply(line += '\n');
}

}  // namespace judge_

// The linker wants one, and the submission need not have any.
__attribute__((weak)) int main() {}
