#include <iostream>
#include <queue>
#include <string>
using namespace std;

string s[8];
bool chk[8][8][10];
int dx[9] = {-1, -1, -1, 0, 0, 1, 1, 1, 0};
int dy[9] = {-1, 0, 1, -1, 1, -1, 0, 1, 0};

// t초 후에 (x, y)에 벽이 있는지
bool wall(int x, int y, int t) {
    return x - t >= 0 && s[x - t][y] == '#';
}

int main() {
    for (int i = 0; i < 8; i++) cin >> s[i];
    queue<pair<pair<int, int>, int>> q;
    q.push({{7, 0}, 0});
    chk[7][0][0] = true;
    bool ok = false;
    while (!q.empty()) {
        int x = q.front().first.first;
        int y = q.front().first.second;
        int t = q.front().second;
        q.pop();
        // cout << x << " " << y << " " << t << endl;
        if (x == 0 && y == 7) ok = true;
        for (int i = 0; i < 8; i++) {
            int nx = x + dx[i], ny = y + dy[i];
            int nt = min(t + 1, 9);
            if (nx < 0 || nx > 7 || ny < 0 || ny > 7) continue;
            if (wall(nx, ny, t + 1)) continue;
            if (chk[nx][ny][nt]) continue;
            chk[nx][ny][nt] = true;
            q.push({{nx, ny}, nt});
        }
    }
    cout << ok << "\n";
    return 0;
}
