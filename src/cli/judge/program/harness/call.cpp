// Calls the function of a solution on the JSON arguments on standard input, and saves its value.
// TALCHUL_ARGUMENTS is their types, and TALCHUL_FUNCTION what to call.

#include <cstdio>
#include <string>
#include <tuple>
#include <vector>

#ifdef TALCHUL_LEETCODE
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#endif
using namespace std;
#endif

// All of this comes before the solution, whose macros could change it.
namespace talchul {

inline void parse(int& number) { std::scanf("%d", &number); }

inline void parse(std::string& text) {
    std::getchar();
    for (int next; (next = std::getchar()) != '"';) text += static_cast<char>(next);
}

inline void parse(char& symbol) { std::scanf("\"%c\"", &symbol); }

template <class Item>
void parse(std::vector<Item>& items) {
    while (std::getchar() != ']') parse(items.emplace_back());
}

template <class Function>
int call(const char* value_file, Function function) {
    std::tuple<TALCHUL_ARGUMENTS> arguments;
    std::apply([](auto&... each) { ((parse(each), std::getchar()), ...); }, arguments);
    const std::string value = std::to_string(std::apply(function, arguments));
    std::FILE* file = std::fopen(value_file, "w");
    return !file || std::fprintf(file, "%s\n", value.c_str()) < 0 || std::fclose(file) != 0;
}

}  // namespace talchul

#define main talchul_unused_main
#include "main.cpp"
#undef main

signed main(signed, char** talchul_words) {
    return talchul::call(talchul_words[1], [](auto&... talchul_each) { return TALCHUL_FUNCTION(talchul_each...); });
}
