function solution(maps) {
    var answer = -1;
    const n = maps.length;
    const m = maps[0].length;
    const dx = [0, 0, 1, -1];
    const dy = [1, -1, 0, 0];
    const queue = [[0, 0, 1]];
    maps[0][0] = 0;

    while (queue.length) {
        const [x, y, count] = queue.shift();
        if (x === n - 1 && y === m - 1) {
            answer = count;
            break;
        }
        for (let i = 0; i < 4; i++) {
            const nx = x + dx[i];
            const ny = y + dy[i];
            if (nx >= 0 && ny >= 0 && nx < n && ny < n && maps[nx][ny] === 1) {
                maps[nx][ny] = 0; // 방문 처리
                queue.push([nx, ny, count + 1]);
            }
        }
    }
    return answer;
}
