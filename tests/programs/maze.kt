fun main() {
    val board = List(8) { readLine()!! }
    fun wall(r: Int, c: Int, t: Int) = r >= t && board[r - t][c] == '#'
    var alive = setOf(7 to 0)
    for (t in 0 until 8) {
        alive = alive
            .flatMap { (r, c) -> (0 until 9).map { r + it / 3 - 1 to c + it % 3 - 1 } }
            .filter { (r, c) -> r in 0..7 && c in 0..7 && !wall(r, c, t) && !wall(r, c, t + 1) }
            .toSet()
    }
    println(if (alive.isEmpty()) 0 else 1)
}
