fn main() {
    let mut walls = 0u64;
    for (row, line) in std::io::stdin().lines().enumerate() {
        for (col, symbol) in line.unwrap().bytes().enumerate() {
            walls |= u64::from(symbol == b'#') << (8 * row + col);
        }
    }
    let mut alive = 1u64 << 56;
    for _ in 0..8 {
        alive |= (alive << 1 & 0xfefe_fefe_fefe_fefe) | (alive >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
        alive |= alive << 8 | alive >> 8;
        alive &= !walls;
        walls <<= 8;
        alive &= !walls;
    }
    println!("{}", u8::from(alive != 0));
}
