#include <algorithm>
#include <string>
#include <vector>
using namespace std;

int eat(vector<string>& maps, int r, int c) {
    int n = maps.size(), m = maps[0].size();
    if (r < 0 || c < 0 || r >= n || c >= m || maps[r][c] == 'X') return 0;
    int food = maps[r][c] - '0';
    maps[r][c] = 'X';
    food += eat(maps, r + 1, c);
    food += eat(maps, r - 1, c);
    food += eat(maps, r, c + 1);
    food += eat(maps, r, c - 1);
    return food;
}

vector<int> solution(vector<string> maps) {
    int n = maps.size(), m = maps[0].size();
    vector<int> answer;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (maps[r][c] != 'X') answer.push_back(eat(maps, r, c));
    if (answer.empty()) return {-1};
    sort(answer.begin(), answer.end());
    return answer;
}
