// Calls the function of a solution, and saves the values that it returns.
//
// Standard input has the arguments as JSON, one on each line, for one call or for several. The calls
// are made in turn, and each value is added as one line to the file that the command line names.
//
// The macro TALCHUL_CALL is the call itself, with a talchul::argument for each argument, and
// TALCHUL_ARGUMENTS is their number. TALCHUL_BOOLEAN is defined if the answer is true or false, and
// TALCHUL_NUMBER if it is a number. C++ converts between those two, so either type may be returned.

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

// This namespace comes before the solution, so that the solution's macros cannot change it.
namespace talchul {

using Number = int;
using Numbers = std::vector<int>;
using NumberRows = std::vector<std::vector<int>>;
using Strings = std::vector<std::string>;
using CharacterRows = std::vector<std::vector<char>>;

std::vector<std::string> lines;  // All of standard input.
// The index in `lines` of the first argument of the current call.
std::size_t first_line = 0;

// Each `parse` reads one value. The judge writes JSON without spaces or escapes, and `ignore` skips
// a quote. In a list, `get` takes the opening bracket, then each comma, then the closing bracket.
inline void parse(std::istream& json, int& number) { json >> number; }
inline void parse(std::istream& json, std::string& text) { std::getline(json.ignore(), text, '"'); }
inline void parse(std::istream& json, char& symbol) { json.ignore().get(symbol).ignore(); }

template <class Item>
void parse(std::istream& json, std::vector<Item>& items) {
    while (json.get() != ']') {
        items.emplace_back();
        parse(json, items.back());
    }
    // Without spare capacity, AddressSanitizer catches every index past the end.
    items.shrink_to_fit();
}

template <class Value, unsigned index>
Value& argument() {
    static Value value;  // It is static because a solution may take it by reference.
    value = Value();
    std::istringstream json(lines[first_line + index]);
    parse(json, value);
    return value;
}

#ifdef TALCHUL_TRAPPING
// Without the sanitizer's library, a failed check only raises SIGILL. This handler explains that.
inline void explain_trap(int) {
    std::fputs("runtime error: undefined behaviour, such as an index outside an array or an overflow\n", stderr);
    std::fflush(stderr);
    std::_Exit(1);
}
#endif

inline void prepare() {
#if defined(TALCHUL_SANITIZED) && defined(__linux__)
    // The sanitizer needs extra memory for the stack that is in use. The stack is halved, so that
    // endless recursion still overflows it before the program exceeds the limit on memory.
    rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur /= 2;
    setrlimit(RLIMIT_STACK, &stack);
#endif
#ifdef TALCHUL_TRAPPING
    std::signal(SIGILL, explain_trap);
#endif
    // All input is read first, because a solution that calls sync_with_stdio discards the buffer.
    for (std::string line; std::getline(std::cin, line);) lines.push_back(line);
}

// Each `text_of` writes one type of returned value as JSON.
#ifndef TALCHUL_NUMBER
inline std::string text_of(bool value) { return value ? "true" : "false"; }
#endif

#ifndef TALCHUL_BOOLEAN
template <class Value>
std::string text_of(Value value) {
    return std::to_string(value);
}

inline std::string text_of(const std::string& value) {
    std::string text = "\"";
    for (char letter : value) {
        if (letter == '"' || letter == '\\') text += '\\';
        text += letter;
    }
    return text + '"';
}

inline std::string text_of(char value) { return text_of(std::string(1, value)); }

template <class Item>
std::string text_of(const std::vector<Item>& items) {
    std::string text = "[";
    for (const Item& item : items) {
        if (text.size() > 1) text += ',';
        text += text_of(item);
    }
    return text + "]";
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

#define main talchul_unused_main  // A solution may have a `main` for the learner's own tests.
#include "main.cpp"
#undef main

signed main(signed, char** talchul_words) {  // Not `int`, which a solution may redefine as a macro.
    return talchul::make_calls(talchul_words[1], [] { return TALCHUL_CALL; });
}
