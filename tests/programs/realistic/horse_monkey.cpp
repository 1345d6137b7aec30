#include <bits/stdc++.h>
using namespace std;

int K, W, H;
int g[205][205];
bool vis[205][205][32];
// 앞 4개는 원숭이, 뒤 8개는 말
int dy[12] = {1, -1, 0, 0, -2, -2, -1, -1, 1, 1, 2, 2};
int dx[12] = {0, 0, 1, -1, -1, 1, -2, 2, -2, 2, -1, 1};

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    cin >> K >> W >> H;
    for (int i = 0; i < H; ++i)
        for (int j = 0; j < W; ++j) cin >> g[i][j];

    queue<array<int, 4>> q;
    q.push({0, 0, 0, 0});
    vis[0][0][0] = true;
    while (q.size()) {
        auto [y, x, k, d] = q.front();
        q.pop();
        int lim = k < K ? 12 : 4;
        for (int i = 0; i < lim; ++i) {
            int ny = y + dy[i], nx = x + dx[i];
            if (ny < 0 || ny >= H || nx < 0 || nx >= W) continue;
            if (g[ny][nx] || vis[ny][nx][k]) continue;
            if (ny == H - 1 && nx == W - 1) {
                cout << d + 1;
                return 0;
            }
            vis[ny][nx][k] = true;
            q.push({ny, nx, i < 4 ? k : k + 1, d + 1});
        }
    }
    cout << -1;
}
