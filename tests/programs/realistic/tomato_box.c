#include <stdio.h>

int box[1000][1000];
char day[1000][1000];
int qx[1000001], qy[1000001];
int front, rear;

void push(int x, int y)
{
    qx[rear] = x;
    qy[rear] = y;
    rear++;
}

int main(void)
{
    int M, N, i, j, left = 0, max = 0;
    int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};

    scanf("%d %d", &M, &N);
    for (i = 0; i < N; i++) {
        for (j = 0; j < M; j++) {
            scanf("%d", &box[i][j]);
            if (box[i][j] == 1) push(i, j);
            if (box[i][j] == 0) left++;
        }
    }
    while (front < rear) {
        int x = qx[front], y = qy[front];
        front++;
        if (day[x][y] > max) max = day[x][y];
        for (i = 0; i < 4; i++) {
            int nx = x + dx[i], ny = y + dy[i];
            if (nx < 0 || nx >= N || ny < 0 || ny >= M || box[nx][ny] != 0) continue;
            box[nx][ny] = 1;
            day[nx][ny] = day[x][y] + 1;
            left--;
            push(nx, ny);
        }
    }
    printf("%d\n", left ? -1 : max);
    return 0;
}
