#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

int K, W, H;
int land[200][200];
int dp[31][200][200];
int my[12] = {1, -1, 0, 0, 1, 2, 2, 1, -1, -2, -2, -1};
int mx[12] = {0, 0, 1, -1, 2, 1, -1, -2, -2, -1, 1, 2};

void bfs() {
    memset(dp, -1, sizeof(dp));
    queue<pair<int, pair<int, int>>> q;
    q.push(make_pair(0, make_pair(0, 0)));
    dp[0][0][0] = 0;
    while (!q.empty()) {
        int k = q.front().first;
        int y = q.front().second.first;
        int x = q.front().second.second;
        q.pop();
        for (int i = 0; i < (k < K ? 12 : 4); i++) {
            int ny = y + my[i], nx = x + mx[i], nk = k + (i >= 4);
            if (ny < 0 || ny >= H || nx < 0 || nx >= W) continue;
            if (land[ny][nx] == 1 || dp[nk][ny][nx] != -1) continue;
            dp[nk][ny][nx] = dp[k][y][x] + 1;
            q.push(make_pair(nk, make_pair(ny, nx)));
        }
    }
}

int main() {
    cin >> K >> W >> H;
    for (int i = 0; i < H; i++)
        for (int j = 0; j < W; j++) cin >> land[i][j];
    bfs();
    int res = -1;
    for (int k = 0; k <= K; k++) {
        if (dp[k][H - 1][W - 1] != -1) {
            res = dp[k][H - 1][W - 1];
            break;
        }
    }
    cout << res;
    return 0;
}
