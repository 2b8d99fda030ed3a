// Linked into every C++ program: names an uncaught exception. crash.c then says where it was.
#include <cxxabi.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <typeinfo>

namespace {

constexpr int REPLIES = 4;

// Without allocating, and without whatever JSON would need escaped.
void tell(const char* word, const char* kind, const char* message) {
    static char plain[1000], line[1300];
    for (size_t i = 0; message[i] && i + 1 < sizeof plain; i++) {
        char letter = message[i];
        plain[i] = letter == '"' ? '\'' : letter < ' ' || letter > '~' || letter == '\\' ? '?' : letter;
    }
    int length = snprintf(line, sizeof line, "%s {\"kind\":\"%.100s\",\"message\":\"%s\"}\n", word,
                          kind, plain);
    if (write(REPLIES, line, length) < 0) abort();
}

[[noreturn]] void on_terminate() {
    if (std::type_info* type = abi::__cxa_current_exception_type()) {
        const char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        name = name ? name : type->name();
        try {
            throw;
        } catch (const std::bad_array_new_length& error) {
            tell("error", name, "the length of an array is negative or absurd");
        } catch (const std::bad_alloc&) {
            tell("memory", name, "");
        } catch (const std::exception& error) {
            tell("error", name, error.what());
        } catch (const char* text) {
            tell("error", "uncaught exception", text ? text : "");
        } catch (...) {
            tell("error", "uncaught exception", name);
        }
    }
    abort();
}

__attribute__((constructor(102))) void watch_for_exceptions() { std::set_terminate(on_terminate); }

}  // namespace
