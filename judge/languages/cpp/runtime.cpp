// The part of the harness that is compiled once. outcomes.py gives the replies.
#include <cxxabi.h>
#include <fcntl.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <sstream>
#include <typeinfo>
#include <unordered_set>

#include "harness.hpp"

namespace judge_ {
namespace {

constexpr int REQUESTS = 3, REPLIES = 4;
constexpr std::size_t LARGE_LINE = 12 << 20;  // Untouched room costs nothing, and saves copying.
constexpr std::size_t MOST_REPEATS = 200000;
constexpr std::size_t MOST_DIGITS = 4000;  // A longer bigint is written as a string.
// In one run of calls. More could take a right answer over the limit on output.
constexpr int MOST_DETAILS = 100;

// Pointers, since `serve` may run before this file's own globals are constructed.
const char* cursor;
std::string *request, *answer;
bool in_stages, has_begun;
const char* expectation = "";

// The reply that is being written.
std::size_t reply_start;
bool is_wrapped, is_recording;
int real_output = -1, recording = -1, exceptions;
struct sigaction earlier_actions[NSIG];

void send(const std::string& line) {
    for (std::size_t sent = 0; sent < line.size();) {
        ssize_t count = ::write(REPLIES, line.data() + sent, line.size() - sent);
        if (count < 0) _exit(1);
        sent += count;
    }
}

void flush_output() {
    std::cout.flush();
    fflush(nullptr);
}

[[noreturn]] void reply(const std::string& line) {
    flush_output();
    send(line);
    _exit(0);
}

void receive() {
    std::string().swap(*request);
    for (char chunk[1 << 16]; request->empty() || request->back() != '\n';) {
        ssize_t count = ::read(REQUESTS, chunk, sizeof chunk);
        if (count <= 0) _exit(1);
        if (in_stages && request->empty() && chunk[count - 1] != '\n') request->reserve(LARGE_LINE);
        request->append(chunk, count);
    }
    cursor = request->c_str();
}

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

// For a call that fails: what it printed may help its author, or be why it is stopped.
void let_out() {
    static char piece[1 << 14];
    off_t at = 0;
    for (ssize_t size; (size = pread(recording, piece, sizeof piece, at)) > 0; at += size)
        if (::write(real_output, piece, size) != size) break;
    if (ftruncate(recording, 0) < 0) recording = -1;
}

void on_fatal_signal(int number, siginfo_t* details, void* context) {
    int cause = errno;
    let_out();
    errno = cause;
    const struct sigaction& earlier = earlier_actions[number];
    sigaction(number, &earlier, nullptr);
    if (earlier.sa_flags & SA_SIGINFO) earlier.sa_sigaction(number, details, context);
    else raise(number);
}

void let_out_at_failure() {
    struct sigaction action {};
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGUSR1, SIGXFSZ})
        sigaction(number, &action, &earlier_actions[number]);
}

// By the descriptor, so that printf and cout keep their order, however they have been set up.
void start_recording() {
    flush_output();
    if (recording < 0) {
        real_output = dup(STDOUT_FILENO);
        recording = open(".printed", O_RDWR | O_CREAT | O_TRUNC | O_APPEND, 0600);
        if (recording < 0) throw std::runtime_error("the judge has nowhere to keep what is printed");
        unlink(".printed");
        let_out_at_failure();
    }
    dup2(recording, STDOUT_FILENO);
}

std::string stop_recording() {
    flush_output();
    dup2(real_output, STDOUT_FILENO);
    std::string text(lseek(recording, 0, SEEK_END), 0);
    if (pread(recording, text.data(), text.size(), 0) < 0 || ftruncate(recording, 0) < 0) _exit(1);
    return text;
}

void end_object() {
    if (is_recording) {
        std::string text = stop_recording();
        put(",\"prints\":");
        put_string(text.data(), text.size());
    }
    put("}");
}

// Without namespaces, its own first. The type of a thrown class lists its bases.
void add_class_names(const std::type_info& type, std::vector<std::string>& names) {
    const char* readable = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    std::string name = readable ? readable : type.name();
    name = name.substr(0, name.find_first_of("<["));
    names.push_back(name.substr(name.rfind(':') + 1));
    if (auto single = dynamic_cast<const abi::__si_class_type_info*>(&type))
        add_class_names(*single->__base_type, names);
    if (auto several = dynamic_cast<const abi::__vmi_class_type_info*>(&type))
        for (unsigned i = 0; i < several->__base_count; i++)
            add_class_names(*(several->__base_info + i)->__base_type, names);
}

std::string message_of_exception() {
    std::string text;
    try {
        throw;
    } catch (const std::exception& error) {
        text = std::string(error.what()).substr(0, 200);
    } catch (...) {
    }
    for (char& letter : text) letter = letter & 0x80 ? '?' : letter;
    return text;
}

}  // namespace

void refuse(const std::string& what) { reply("invalid \"" + what + "\"\n"); }

void expect(const char* message) { expectation = message; }

void missing() { reply("missing \"" + std::string(expectation) + "\"\n"); }

void begin_reply(bool wraps, bool prints) {
    reply_start = answer->size();
    if ((is_wrapped = wraps)) put("{\"returns\":");
    if ((is_recording = prints)) start_recording();
}

void end_reply() {
    if (is_wrapped) end_object();
}

void end_raised(const char* raises) {
    std::vector<std::string> names, fitting;
    add_class_names(*abi::__cxa_current_exception_type(), names);
    names.insert(names.begin(), '=' + names[0]);
    for (const std::string& name : names) {
        std::istringstream lines(raises);
        for (std::string line; std::getline(lines, line);)
            if ((line + ' ').find(' ' + name + ' ') != line.npos)
                fitting.push_back('"' + line.substr(0, line.find(' ')) + '"');
    }
    if (fitting.empty() || names[1] == "bad_alloc") throw;
    answer->resize(reply_start);
    *answer += "{\"raises\":" + fitting[0] + ",\"also\":[";
    for (std::size_t i = 1; i < fitting.size(); i++) put_comma(), put(fitting[i].c_str());
    put("]");
    if (exceptions++ < MOST_DETAILS) {
        std::string message = message_of_exception(), detail = names[1] + (message.empty() ? "" : ": " + message);
        put(",\"detail\":");
        put_string(detail.data(), detail.size());
    }
    end_object();
}

std::size_t begin_key() {
    if (answer->back() != '{') *answer += ',';
    return answer->size();
}

void end_key(std::size_t start, bool is_text) {
    std::string key = answer->substr(start);
    if (is_text && key[0] != '"') refuse("a map whose keys are of the wrong type");
    if (!is_text) {
        answer->resize(start);
        put_string(key.data(), key.size());
    }
    put(":");
}

void put_digits(std::string_view text) {
    std::string_view digits = text.substr(!text.empty() && text[0] == '-');
    bool is_number = !digits.empty() && digits.find_first_not_of("0123456789") == digits.npos;
    if (!is_number) refuse("a string that is not a whole number, in digits");
    if (digits[0] == '0' && text.size() > 1) refuse("a number that begins with a needless 0");
    if (digits.size() > MOST_DIGITS) put_string(text.data(), text.size());
    else answer->append(text);
}

void open_list() { skip("["); }

bool next_item() {
    char next = peek();
    cursor += next == ',' || next == ']';
    return next && next != ']';
}

bool read_null() { return skip("null"); }

bool read_bool() { return skip("true") || !skip("false"); }

long long read_integer() {
    bool is_negative = peek() == '-';
    const char *first = cursor + is_negative, *at = first;
    long long size = 0;
    while (*at >= '0' && *at <= '9' && at - first < 18) size = size * 10 + (*at++ - '0');
    if (at - first == 18) return strtoll(cursor, const_cast<char**>(&cursor), 10);
    cursor = at;
    return is_negative ? -size : size;
}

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
    if (*cursor != '"') {  // A bigint.
        while (*cursor == '-' || isdigit(*cursor)) text += *cursor++;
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

void put_integer(long long value) {
    char text[24];
    answer->append(text, std::to_chars(text, text + sizeof text, value).ptr - text);
}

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

// As the templates do it, but optimised.
template <class T> static void read_items(std::vector<T>& items) {
    for (open_list(); next_item();) {
        if constexpr (std::is_same_v<T, bool>) items.push_back(read_bool());
        else read(items.emplace_back());
    }
}

template <class T> static void write_items(const std::vector<T>& items) {
    put("[");
    for (const T& item : items) put_comma(), write(item);
    put("]");
}

#define JUDGE_DEFINE(T)                                                \
    void read(std::vector<T>& items) { read_items(items); }            \
    void write(const std::vector<T>& items) { write_items(items); }    \
    void read(std::vector<std::vector<T>>& rows) { read_items(rows); } \
    void write(const std::vector<std::vector<T>>& rows) { write_items(rows); }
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
    if (std::exchange(has_begun, true)) return;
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
    if (in_stages) line.reserve(LARGE_LINE);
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
