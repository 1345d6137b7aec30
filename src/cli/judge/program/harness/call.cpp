// Calls the function of a solution on the JSON arguments on standard input, and saves its value.
// TALCHUL_CALL is that call, with a talchul::argument for each.

#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#ifdef TALCHUL_LEETCODE
#include <bits/stdc++.h>
using namespace std;
#endif

// All of this comes before the solution, whose macros could change it.
namespace talchul {

using Number = int;
using Numbers = std::vector<int>;
using NumberRows = std::vector<std::vector<int>>;
using Strings = std::vector<std::string>;
using CharacterRows = std::vector<std::vector<char>>;

std::vector<std::string> lines;

inline void parse(std::istream& json, int& number) { json >> number; }

inline void parse(std::istream& json, std::string& text) { std::getline(json.ignore(), text, '"'); }

inline void parse(std::istream& json, char& symbol) { json.ignore().get(symbol).ignore(); }

template <class Item>
void parse(std::istream& json, std::vector<Item>& items) {
    while (json.get() != ']') {
        items.emplace_back();
        parse(json, items.back());
    }
}

template <class Value, unsigned nth>
Value& argument() {
    static Value value;
    while (lines.size() <= nth) {
        lines.emplace_back();
        std::getline(std::cin, lines.back());
    }
    std::istringstream json(lines[nth]);
    parse(json, value);
    return value;
}

template <class Value>
int save(const char* value_file, Value value) {
    return !(std::ofstream(value_file) << std::to_string(value) << std::endl);
}

}  // namespace talchul

#define main talchul_unused_main
#include "main.cpp"
#undef main

signed main(signed, char** talchul_words) { return talchul::save(talchul_words[1], TALCHUL_CALL); }
