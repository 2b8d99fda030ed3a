// Ends the precompiled header. GCC leaves templates that a header needs for each program to
// instantiate, unless they are run at compile time. So the commonest are run here.
#if defined(__cpp_lib_constexpr_vector) && __cpp_lib_constexpr_string >= 201907L
namespace judge_ {

template <class Text> constexpr bool use_text() {
    const typename Text::value_type letters[] = {'a', 'b', 0};
    Text one(letters, 2), other(40, 'a'), copy = other + one, moved(std::move(copy));
    one = moved, one += letters, one.push_back('a'), one.append(other), one = Text(letters);
    return one != other && moved < one.substr(1);
}

template <class Item> constexpr bool use_vector() {
    std::vector<Item> one(2), other(9, Item()), copy(other), listed = {Item()};
    one = other, other = listed, listed = std::move(copy);
    one.push_back(other[0]), one.push_back(Item()), one.emplace_back(), one.pop_back();
    return !one.empty() && one.size() > other.size() && one.begin() != one.end();
}

template <class... Item> constexpr bool use_tables() {
    return ((use_vector<Item>() && use_vector<std::vector<Item>>()) && ...);
}

static_assert(use_text<std::string>() && use_text<std::wstring>() && use_text<std::u8string>() &&
              use_text<std::u16string>() && use_text<std::u32string>());
static_assert(use_tables<int, char, long long>());

}  // namespace judge_
#endif
