#include <stdexcept>
#include <vector>

template <class T>
class Pile {
public:
    void push(const T& item) { items.push_back(item); }

    T pop() {
        if (items.empty()) throw std::out_of_range("the pile is empty");
        T top = items.back();
        items.pop_back();
        return top;
    }

    int size() const { return items.size(); }

private:
    std::vector<T> items;
};
