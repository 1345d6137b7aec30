// Calls the function of a solution on the JSON arguments on standard input, and saves its values.
//
// The input may hold the arguments of several calls. They are made in turn, and each value is added
// to the file as a line of its own.
//
// TALCHUL_CALL is the call, with a talchul::argument for each of its TALCHUL_ARGUMENTS arguments.
// TALCHUL_BOOLEAN is defined if the problem asks for true or false.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#if defined(TALCHUL_SANITIZED) && defined(__linux__)
#include <sys/resource.h>
#endif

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
// The line of the first argument of the next call.
std::size_t first_line = 0;

inline void parse(std::istream& json, int& number) { json >> number; }

inline void parse(std::istream& json, std::string& text) { std::getline(json.ignore(), text, '"'); }

inline void parse(std::istream& json, char& symbol) { json.ignore().get(symbol).ignore(); }

template <class Item>
void parse(std::istream& json, std::vector<Item>& items) {
    while (json.get() != ']') {
        items.emplace_back();
        parse(json, items.back());
    }
    // With no spare room, AddressSanitizer sees every index past the end.
    items.shrink_to_fit();
}

template <class Value, unsigned nth>
Value& argument() {
    static Value value;
    value = Value();
    std::istringstream json(lines[first_line + nth]);
    parse(json, value);
    return value;
}

#ifdef TALCHUL_TRAPPING
// A check that has no library behind it can only execute an illegal instruction.
inline void explain_trap(int) {
    std::fputs("runtime error: undefined behaviour, such as an index outside an array or an overflow\n", stderr);
    std::fflush(stderr);
    std::_Exit(1);
}
#endif

inline void prepare() {
#if defined(TALCHUL_SANITIZED) && defined(__linux__)
    // The sanitizer takes memory of its own for the stack. Endless recursion must still overflow the
    // stack before it passes the limit on memory.
    rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur /= 2;
    setrlimit(RLIMIT_STACK, &stack);
#endif
#ifdef TALCHUL_TRAPPING
    std::signal(SIGILL, explain_trap);
#endif
    // All is read first, since a solution that calls sync_with_stdio would lose what is buffered.
    for (std::string line; std::getline(std::cin, line);) lines.push_back(line);
}

#ifdef TALCHUL_BOOLEAN
inline std::string text_of(bool value) { return value ? "true" : "false"; }
#else
template <class Value>
std::string text_of(Value value) {
    return std::to_string(value);
}
#endif

template <class Call>
int make_calls(const char* value_file, Call call) {
    prepare();
    std::ofstream values(value_file);
    for (; first_line < lines.size(); first_line += TALCHUL_ARGUMENTS) {
        const std::string text = text_of(call());
        values << text << std::endl;
    }
    return values ? 0 : 1;
}

}  // namespace talchul

#define main talchul_unused_main
#include "main.cpp"
#undef main

signed main(signed, char** talchul_words) {
    return talchul::make_calls(talchul_words[1], [] { return TALCHUL_CALL; });
}
