//! The text of each [`Hint`]: what the judge saw, and then what to do about it.

use talchul_report::text::safe;
use talchul_report::{Wording, say, tell};

use crate::hint::Hint;

/// The sentences that explain `hint` to the author of the program.
#[expect(
    clippy::too_many_lines,
    reason = "it is a table with one entry for each hint"
)]
pub(super) fn text_of(hint: &Hint, words: Wording<'_>) -> String {
    let lang = words.lang;
    match hint {
        Hint::DebugOutput => say!(
            lang,
            "The program prints more than the answer. Remove debug output and prompts, or send them to standard error, and stop once the answer is printed.",
            "답 말고도 다른 내용을 출력합니다. 디버그 출력과 안내 문구는 지우거나 표준 에러로 보내고, 답을 출력한 뒤에는 바로 끝내세요."
        ),
        Hint::NoOutput => say!(
            lang,
            "The program prints nothing here. Check that every way out of the search prints an answer, to standard output, and that a buffered writer is flushed.",
            "이 입력에서는 아무것도 출력하지 않습니다. 탐색이 어떻게 끝나든 표준 출력에 답을 쓰는지, 출력 버퍼를 flush하는지 확인하세요."
        ),
        Hint::Misspelled(word) => say!(
            lang,
            "The word must be exactly {word}, letter case included.",
            "대소문자까지 정확히 {word} 그대로 출력해야 합니다."
        ),
        Hint::NoPrefix(prefix) => {
            let prefix = safe(prefix);
            say!(
                lang,
                "The answer is right, but it must follow a prefix, as in `{prefix}`.",
                "답은 맞지만, 그 앞에 `{prefix}`처럼 머리말을 붙여야 합니다."
            )
        }
        Hint::InvisibleMark => say!(
            lang,
            "The output has a character that cannot be seen, shown above as \\u{{...}}. Type that text again, or write in plain UTF-8.",
            "출력에 보이지 않는 문자가 있어 위에 \\u{{...}} 꼴로 표시했습니다. 그 부분을 다시 입력하거나, BOM 없는 UTF-8로 출력하세요."
        ),
        Hint::MissingFile => say!(
            lang,
            "The program opens a file, such as input.txt, that is not found here and will not be on a judge. Read standard input instead: remove the freopen, open or FileReader line.",
            "input.txt 같은 파일을 열려고 하지만, 그 파일은 여기에도 채점 서버에도 없습니다. freopen, open, FileReader 등을 지우고 표준 입력에서 읽으세요."
        ),
        Hint::StackOverflow => say!(
            lang,
            "This is a stack overflow: the recursion goes too deep, or never ends. Mark a position as visited before the call, or search with a queue.",
            "스택 오버플로입니다. 재귀가 너무 깊거나 끝나지 않으니, 호출하기 전에 방문 표시를 하거나 큐를 쓰는 BFS로 바꾸세요."
        ),
        Hint::OutOfBounds => say!(
            lang,
            "This usually means an index outside an array. Test the bounds before indexing, and check that each array fits the largest input.",
            "대개 배열의 범위를 벗어났을 때 나는 오류입니다. 접근하기 전에 범위를 검사하는지, 배열이 가장 큰 입력도 담을 만큼 큰지 확인하세요."
        ),
        Hint::ExitCode(code) => say!(
            lang,
            "The program exits with code {code}. A judge takes any code but 0 for a crash, even if the answer is right.",
            "종료 코드가 {code}입니다. 답이 맞아도 종료 코드가 0이 아니면 런타임 에러로 채점됩니다."
        ),
        Hint::Waits => say!(
            lang,
            "The program was waiting, not computing. Remove any sleep or pause.",
            "계산하지 않고 기다리기만 했습니다. sleep이나 pause가 있다면 지우세요."
        ),
        Hint::TooMuchWork => say!(
            lang,
            "A search that meets the same position again and again is the usual reason. Mark each position as visited when it enters the queue, not when it leaves, and never overwrite a mark.",
            "같은 상태를 몇 번이고 다시 탐색하는 경우가 가장 흔합니다. 방문 표시는 큐에서 꺼낼 때가 아니라 넣을 때 하고, 한 번 한 표시는 덮어쓰지 마세요."
        ),
        Hint::ManySources(count) => tell!(
            words,
            "The same board is quick with one source of {water} in place of these {count}. Put them all in one queue and search once, and look for work that is done again for each.",
            "같은 판에서 {water:을/를} {count}곳 중 하나만 남기면 금방 끝납니다. 모두 한 큐에 넣고 한 번만 탐색하는지, 하나마다 되풀이하는 일이 없는지 살펴보세요.",
            count
        ),
        Hint::LargeArrays => say!(
            lang,
            "Even the smallest board takes too much memory. Look for an array that is far larger than needed, or a loop that adds to a queue for ever.",
            "가장 작은 판에서도 메모리가 부족합니다. 필요한 것보다 훨씬 큰 배열이나, 큐에 끝없이 넣는 반복문이 없는지 살펴보세요."
        ),
        Hint::BadRoute => say!(
            lang,
            "The first line is right, but the route is not. It must be one word of U, D, L and R, as long as the number before it, that wins when played from the start.",
            "첫 줄은 맞지만 경로가 틀렸습니다. 경로는 U, D, L, R을 공백 없이 앞의 수만큼 이어 쓴 것이어야 하고, 처음부터 그대로 따라가면 탈출해야 합니다."
        ),
        Hint::StateBetweenCases => say!(
            lang,
            "Each of these cases passes alone. Something is left over from one to the next: empty the queues and reset the arrays for each case.",
            "각 케이스를 따로 넣으면 모두 맞습니다. 앞 케이스의 값이 남아 있으니, 케이스마다 큐를 비우고 배열을 초기화하세요."
        ),
        Hint::StateBetweenCalls => say!(
            lang,
            "The last input passes alone, so state is kept between calls. LeetCode calls the function for every test in one process. Look for a global or static variable, a class attribute, a default argument or a cache, and reset it at the start of the function. To see this on LeetCode, enter these inputs as test cases in this order.",
            "마지막 입력만 따로 넣으면 맞으므로, 앞 호출의 상태가 남아 있는 것입니다. LeetCode는 모든 테스트를 한 프로세스에서 호출합니다. 전역 변수, static 변수, 클래스 속성, 기본 인자, 캐시가 있는지 살펴보고 함수가 시작할 때 초기화하세요. LeetCode에서 위 입력들을 이 순서대로 테스트 케이스에 넣으면 재현됩니다."
        ),
        Hint::NoSanitizers => say!(
            lang,
            "LeetCode builds with AddressSanitizer, which this compiler lacks. The standard library's own checks were turned on instead, and they miss a bad pointer. GCC on Linux or under WSL has the sanitizer.",
            "LeetCode는 AddressSanitizer를 켜고 빌드하지만 이 컴파일러에는 그 기능이 없습니다. 대신 표준 라이브러리의 자체 검사를 켰지만, 잘못된 포인터는 잡지 못합니다. Linux나 WSL의 GCC에는 이 기능이 있습니다."
        ),
        Hint::OnlyNonSquare => say!(
            lang,
            "It fails on many boards that are not square, and passed the square ones tried. Look for a place where rows and columns are swapped.",
            "정사각형이 아닌 판에서는 자주 틀리고, 시험해 본 정사각형 판에서는 모두 맞았습니다. 행과 열이 뒤바뀐 곳이 없는지 살펴보세요."
        ),
        Hint::Standard(standard) => say!(
            lang,
            "The file does not compile under the usual standard, so it was judged as {standard}. Choose that when you submit it.",
            "기본 표준으로는 컴파일되지 않아 {standard} 표준으로 채점했습니다. 제출할 때도 그 언어를 고르세요."
        ),
        Hint::SeveralFiles => say!(
            lang,
            "The program uses another file that lies beside it. An online judge takes one file, so put it all in one before you submit.",
            "같은 폴더의 다른 파일을 가져다 씁니다. 채점 사이트는 파일 하나만 받으니, 제출하기 전에 하나로 합치세요."
        ),
        Hint::NearLimit => say!(
            lang,
            "It came near a limit. A slower machine or a harder input may take it past.",
            "제한에 가깝습니다. 채점 서버가 더 느리거나 입력이 더 까다로우면 넘을 수 있습니다."
        ),
        Hint::Flaky => say!(
            lang,
            "On one input the program failed once and then passed. Look for a variable with no initial value, randomness, or a file that two runs share.",
            "같은 입력에서 한 번은 틀리고 한 번은 맞았습니다. 초기화하지 않은 변수나 난수, 여러 실행이 같이 쓰는 파일이 없는지 살펴보세요."
        ),
        Hint::JavaName => say!(
            lang,
            "Before you submit: many judges need the class to be named Main, with no package line.",
            "제출하기 전에 package 줄을 지우고 클래스 이름을 Main으로 바꾸세요. 그대로 제출하면 오류가 나는 채점 사이트가 많습니다."
        ),
    }
}
