// Calls a solution with one case's arguments, and replies with its answer.
//
// This comes before the submission, out of the reach of its macros. Whatever need not be a
// template is in runtime.cpp, which is compiled only once.
#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace judge_ {

// The request is JSON of a known shape, read from left to right.
void open_list();
bool next_item();  // Steps over a comma; or over the closing bracket, and is then false.
bool read_null();
bool read_bool();
long long read_integer();
double read_double();
char read_char();
void read_string(std::string&);
bool next_call_is(const char* name);

void put(const char* json);
void put_comma();  // Unless a list has just been opened.
void put_integer(long long);
void put_unsigned(unsigned long long);
void put_double(double);
void put_char(char);
void put_string(const char* text, std::size_t length);

void put_digits(std::string_view text);  // Of a bigint.
[[noreturn]] void refuse(const std::string& what);  // The text completes "returned …".

// A map's key is written as any value is, and then made a JSON key. No map may have one twice.
std::size_t begin_key();
void end_key(std::size_t start, bool is_text);

// Around a call that may raise or print. In a handler, `end_raised` takes the place of `end_reply`:
// `raises` is lines of a name and the classes that count as it, and any other is thrown again.
void begin_reply(bool wraps, bool prints);
void end_reply();
void end_raised(const char* raises);

// For one of several functions: what to say if it cannot be called, and saying so.
void expect(const char* message);
[[noreturn]] void missing();

// Nodes are the submission's own type, if it has one, so the runtime reaches them through this.
struct NodeType {
    int links;
    void* (*make)(long long value);
    long long (*value)(void* node);
    void** (*link)(void* node, int which);
};
void* read_nodes(const NodeType&);
void put_nodes(const NodeType&, void* first);

// Answers one case and exits. Called as the last global is initialised, so `main` never runs.
int serve(void (*answer)(), bool is_one_call);

// Where the case is one call, these mark the stages of stages.py: before the arguments are read,
// before the call, and after it.
void begin_arguments();
void next_stage();

template <class T> struct is_optional : std::false_type {};
template <class T> struct is_optional<std::optional<T>> : std::true_type {};
template <class T> concept Tree = requires(T node) { node->val, node->left, node->right; };
template <class T> concept Node = Tree<T> || requires(T node) { node->val, node->next; };
template <class T> concept Sequence = requires(T items) { items.begin() != items.end(); };
template <class T> concept Keyed = requires { typename T::key_type; };
template <class T> concept Mapping = requires { typename T::mapped_type; };
template <class T> concept Tuple = requires { std::tuple_size<T>::value; };
template <class> constexpr bool never = false;

template <class N> constexpr NodeType node_type = {
    Tree<N*> ? 2 : 1,
    [](long long value) -> void* {
        N* node;
        if constexpr (std::is_default_constructible_v<N>) node = new N();
        else node = new N(static_cast<decltype(N::val)>(value));
        node->val = value;
        return node;
    },
    [](void* node) -> long long { return static_cast<N*>(node)->val; },
    [](void* node, int which) {
        N* typed = static_cast<N*>(node);
        if constexpr (Tree<N*>) return (void**)(which ? &typed->right : &typed->left);
        else return (void**)&typed->next;
    },
};

// Optimising these would take longer than running them does.
#if defined(__GNUC__) && !defined(__clang__)
#define JUDGE_PLAIN __attribute__((optimize("O0")))
#else
#define JUDGE_PLAIN
#endif

template <class T> void read(T& value);

template <class... T> JUDGE_PLAIN void read_each(T&... items) {
    open_list();
    ((next_item(), read(items)), ...);
    next_item();
}

template <class T, std::size_t... Place> JUDGE_PLAIN void read_tuple(T& value, std::index_sequence<Place...>) {
    read_each(get<Place>(value)...);
}

template <class T> JUDGE_PLAIN void read(T& value) {
    if constexpr (std::is_same_v<T, bool>) value = read_bool();
    else if constexpr (std::is_same_v<T, char>) value = read_char();
    else if constexpr (std::is_integral_v<T>) value = read_integer();
    else if constexpr (std::is_floating_point_v<T>) value = read_double();
    else if constexpr (std::is_same_v<T, std::string>) read_string(value);
    else if constexpr (is_optional<T>::value) {
        if (!read_null()) read(value.emplace());
    } else if constexpr (Node<T>) {
        value = static_cast<T>(read_nodes(node_type<std::remove_cvref_t<decltype(*value)>>));
    } else if constexpr (std::is_same_v<T, std::vector<bool>>) {
        for (open_list(); next_item();) value.push_back(read_bool());
    } else if constexpr (Tuple<T>) {
        read_tuple(value, std::make_index_sequence<std::tuple_size<T>::value>());
    } else if constexpr (Keyed<T>) {
        for (open_list(); next_item();) {
            typename T::key_type key{};
            if constexpr (Mapping<T>) {
                typename T::mapped_type item{};
                read_each(key, item);
                value.emplace(std::move(key), std::move(item));
            } else {
                read(key);
                value.insert(std::move(key));
            }
        }
    } else if constexpr (Sequence<T>) {
        for (open_list(); next_item();) read(value.emplace_back());
    } else static_assert(never<T>, "a parameter has a type that the judge cannot give");
}

// Compiled once, with the runtime.
#define JUDGE_COMMON_TYPES(DO) \
    DO(int) DO(long long) DO(double) DO(char) DO(bool) DO(std::string)
#define JUDGE_DECLARE(T)                          \
    void read(std::vector<T>&);                   \
    void read(std::vector<std::vector<T>>&);      \
    void write(const std::vector<T>&);            \
    void write(const std::vector<std::vector<T>>&);
JUDGE_COMMON_TYPES(JUDGE_DECLARE)

template <class T> JUDGE_PLAIN void write(const T& value) {
    if constexpr (std::is_same_v<T, bool>) put(value ? "true" : "false");
    else if constexpr (std::is_same_v<T, char>) put_char(value);
    else if constexpr (std::is_unsigned_v<T>) put_unsigned(value);
    else if constexpr (std::is_integral_v<T>) put_integer(value);
    else if constexpr (std::is_floating_point_v<T>) put_double(value);
    else if constexpr (std::is_convertible_v<T, std::string_view>) {
        std::string_view text = value;
        put_string(text.data(), text.size());
    } else if constexpr (is_optional<T>::value) {
        if (value) write(*value);
        else put("null");
    } else if constexpr (Node<T>) {
        put_nodes(node_type<std::remove_cvref_t<decltype(*value)>>, (void*)value);
    } else if constexpr (Sequence<T>) {
        put("[");
        for (const typename T::value_type& item : value) put_comma(), write(item);
        put("]");
    } else static_assert(never<T>, "it returns a type that the judge cannot read");
}

// The form of an answer, where its C++ type alone does not say how to write it.
struct Plain {};
struct Big {};
template <class Item, bool IsSet, bool Strict> struct Items {};
template <class Key, class Value, bool IsText> struct Entries {};
template <bool Strict, class... Part> struct Parts {};

template <class Form, class T> void write_as(const T& value);

template <class T> JUDGE_PLAIN void write_form(Big, const T& value) {
    if constexpr (std::is_convertible_v<T, std::string_view>) put_digits(value);
    else if constexpr (std::is_same_v<T, __int128> || std::is_same_v<T, unsigned __int128>) {
        std::string digits;
        for (T rest = value; rest || digits.empty(); rest /= 10)
            digits.insert(digits.begin(), char('0' + (rest < 0 ? -(rest % 10) : rest % 10)));
        put_digits(value < 0 ? '-' + digits : digits);
    } else write(value);
}

template <class Item, bool IsSet, bool Strict, class T>
JUDGE_PLAIN void write_form(Items<Item, IsSet, Strict>, const T& value) {
    if constexpr (!Sequence<T> || Mapping<T>) refuse(IsSet ? "something other than a set" : "something other than a vector");
    else if constexpr (Strict && IsSet != Keyed<T>) refuse(IsSet ? "a sequence where a set belongs" : "a set where a vector belongs");
    else {
        put("[");
        for (const typename T::value_type& item : value) put_comma(), write_as<Item>(item);
        put("]");
    }
}

template <class Key, class Value, bool IsText, class T>
JUDGE_PLAIN void write_form(Entries<Key, Value, IsText>, const T& value) {
    if constexpr (!Mapping<T>) refuse("something other than a map");
    else {
        // A multimap, whose `insert` gives no flag, may have a key twice.
        if constexpr (!requires(T map) { map.insert(*map.begin()).second; })
            for (const auto& entry : value)
                if (value.count(entry.first) > 1) refuse("a map that has a key twice");
        put("{");
        for (const auto& entry : value) {
            std::size_t start = begin_key();
            write_as<Key>(entry.first);
            end_key(start, IsText);
            write_as<Value>(entry.second);
        }
        put("}");
    }
}

template <class... Part, class T, std::size_t... Place>
JUDGE_PLAIN void write_parts(const T& value, std::index_sequence<Place...>) {
    put("[");
    ((put_comma(), write_as<Part>(get<Place>(value))), ...);
    put("]");
}

template <bool Strict, class... Part, class T> JUDGE_PLAIN void write_form(Parts<Strict, Part...>, const T& value) {
    if constexpr (Tuple<T>) {
        if constexpr (std::tuple_size<T>::value != sizeof...(Part)) refuse("a tuple of the wrong size");
        else write_parts<Part...>(value, std::index_sequence_for<Part...>());
    } else if constexpr (Sequence<T> && !Keyed<T> && !Strict) write(value);
    else refuse("something other than a pair or a tuple");
}

template <class Form, class T> JUDGE_PLAIN void write_as(const T& value) {
    if constexpr (std::is_same_v<Form, Plain>) write(value);
    else if constexpr (!is_optional<T>::value) write_form(Form{}, value);
    else if (value) write_as<Form>(*value);
    else put("null");
}

// The problem's types for a method's parameters, and what it does with the answer.
template <class... T> struct Params {};
// Otherwise, the position of the changed argument.
constexpr int RETURNED = -1, NOTHING = -2, IF_RETURNED = -3;

template <class R, class... A> Params<std::decay_t<A>...> params_of(R (*)(A...));
template <class R, class C, class... A> Params<std::decay_t<A>...> params_of(R (C::*)(A...));
template <class R, class C, class... A> Params<std::decay_t<A>...> params_of(R (C::*)(A...) const);

template <class Wanted, class Declared> constexpr bool fits();

template <class Wanted, class Declared, std::size_t... Place> constexpr bool parts_fit(std::index_sequence<Place...>) {
    if constexpr (std::tuple_size<Declared>::value != sizeof...(Place)) return false;
    else return (fits<std::tuple_element_t<Place, Wanted>, std::tuple_element_t<Place, Declared>>() && ...);
}

// Whether a declared type reads the same JSON as the problem's, as vector<long> does for long[].
template <class Wanted, class Declared> constexpr bool fits() {
    if constexpr (std::is_same_v<Wanted, Declared>) return true;
    else if constexpr (std::is_same_v<Wanted, bool> || std::is_same_v<Declared, bool>) return false;
    else if constexpr (std::is_same_v<Wanted, char> || std::is_same_v<Declared, char>) return false;
    else if constexpr (std::is_integral_v<Wanted>) return std::is_arithmetic_v<Declared>;
    else if constexpr (std::is_floating_point_v<Wanted>) return std::is_floating_point_v<Declared>;
    else if constexpr (std::is_same_v<Wanted, std::string>) return false;
    else if constexpr (Tuple<Wanted> && Tuple<Declared>)
        return parts_fit<Wanted, Declared>(std::make_index_sequence<std::tuple_size<Wanted>::value>());
    else if constexpr (Mapping<Wanted> && Mapping<Declared>)
        return fits<typename Wanted::key_type, typename Declared::key_type>() &&
               fits<typename Wanted::mapped_type, typename Declared::mapped_type>();
    else if constexpr (Mapping<Wanted> || Mapping<Declared> || Tuple<Declared> || (Keyed<Declared> && !Keyed<Wanted>))
        return false;
    else if constexpr ((Sequence<Wanted> && Sequence<Declared>) ||
                       (is_optional<Wanted>::value && is_optional<Declared>::value))
        return fits<typename Wanted::value_type, typename Declared::value_type>();
    else return false;
}
template <class... W, class... D> constexpr bool all_fit(Params<W...>, Params<D...>) {
    if constexpr (sizeof...(W) == sizeof...(D)) return (fits<W, D>() && ...);
    else return false;
}

// The method's own parameter types, where it is not overloaded and they fit.
template <class Wanted, class Target, class Address> auto declared_or(Address address) {
    if constexpr (requires { params_of(address((Target*)nullptr)); }) {
        using Declared = decltype(params_of(address((Target*)nullptr)));
        if constexpr (all_fit(Wanted{}, Declared{})) return Declared{};
        else return Wanted{};
    } else return Wanted{};
}

// Never destroyed, as the process is about to end.
template <class T> JUDGE_PLAIN T& argument() {
    T* value = new T();
    next_item();
    read(*value);
    return *value;
}

template <int Position, class First, class... Rest> auto& nth(First& first, Rest&... rest) {
    if constexpr (Position == 0) return first;
    else return nth<Position - 1>(rest...);
}

template <int Answer, class Form, class Call, class... A> JUDGE_PLAIN void finish(Call& call, A&... args) {
    next_stage();
    if constexpr (!requires { call(args...); }) missing();
    else if constexpr (Answer == IF_RETURNED && std::is_void_v<decltype(call(args...))>) missing();
    else if constexpr (Answer == RETURNED || Answer == IF_RETURNED) {
        static_assert(!std::is_void_v<decltype(call(args...))>, "it must return its answer");
        const auto& result = call(args...);
        next_stage();
        write_as<Form>(result);
    } else {
        call(args...);
        next_stage();
        if constexpr (Answer == NOTHING) put("null");
        else write_as<Form>(nth<Answer>(args...));
    }
}

// One at a time, since the order in which a call's arguments are worked out is not fixed.
template <class Then, class... Got> JUDGE_PLAIN void with_arguments(Params<>, Then then, Got&... got) {
    then(got...);
}
template <class Next, class... Rest, class Then, class... Got>
JUDGE_PLAIN void with_arguments(Params<Next, Rest...>, Then then, Got&... got) {
    with_arguments(Params<Rest...>{}, then, got..., argument<Next>());
}

template <class Wanted, int Answer, class Form, class Target, class Address, class Call>
JUDGE_PLAIN void invoke(Target*, Address address, Call call) {
    begin_arguments();
    with_arguments(declared_or<Wanted, Target>(address),
                   [&](auto&... args) { finish<Answer, Form>(call, args...); });
}

// A constructor has no address to tell its parameters by, so this becomes the set or map it asks for.
template <class Wanted> struct AnyKeyed {
    Wanted& value;
    template <class Declared> requires(Keyed<Declared> && fits<Wanted, std::remove_const_t<Declared>>())
    operator Declared&() const { return *new Declared(value.begin(), value.end()); }
};
template <class T> decltype(auto) loosely(T& value) {
    if constexpr (Keyed<T>) return AnyKeyed<T>{value};
    else return (value);
}

template <class Wanted, class Target> Target* construct() {
    Target* made;
    with_arguments(Wanted{}, [&](auto&... args) {
        if constexpr (!requires { new Target(args...); } && requires { new Target(loosely(args)...); })
            made = new Target(loosely(args)...);
        else made = new Target(args...);
    });
    return made;
}

// Makes the address of an overloaded function a failure to match, and not an error.
template <class Any, class T> T second(Any, T);

}  // namespace judge_

// A member's body uses `judge_self` and `judge_args`. TYPE is `auto`; or the call itself, so that
// one that does not compile is a missing function, and no error.
#define JUDGE_METHOD(NAME, WANTED, ANSWER, FORM, TYPE, ...)                               \
    ::judge_::invoke<WANTED, ANSWER, FORM>(                                               \
        judge_target,                                                                     \
        []<class Judge_T>(Judge_T*) -> decltype(&Judge_T::NAME) { return nullptr; },      \
        [judge_target]<class Judge_T = decltype(judge_target)>(auto&... judge_args)       \
            -> decltype(TYPE) { Judge_T judge_self = judge_target; __VA_ARGS__; })

#define JUDGE_FUNCTION(NAME, WANTED, ANSWER, FORM, TYPE)                                  \
    ::judge_::invoke<WANTED, ANSWER, FORM>(                                               \
        (void*)nullptr,                                                                   \
        []<class Judge_T>(Judge_T* judge_any)                                             \
            -> decltype(::judge_::second(judge_any, &::NAME)) { return nullptr; },        \
        [](auto&... judge_args) -> decltype(TYPE) { return ::NAME(judge_args...); })
