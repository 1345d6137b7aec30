//! The message for each kind of [`Lack`] (something that a program needs and this computer does not
//! have). It says what is missing and what the user can do.

use std::fmt;

use talchul_report::say;
use talchul_report::text::{clipped, safe};

use super::{Lack, LackKind};

/// A longer line of evidence is cut off at this width.
const MAX_EVIDENCE_WIDTH: usize = 200;

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.lang;
        let what = safe(&self.what);
        let message = match self.kind {
            LackKind::PythonPackage => say!(
                lang,
                "this program cannot be judged: it needs {what}, which this Python lacks\nIf your site has it, install it with `python -m pip install {what}`. Baekjoon has only the standard library.",
                "채점할 수 없습니다: 이 프로그램에 필요한 패키지({what})가 이 컴퓨터의 Python에 없습니다\n제출할 사이트에 있는 패키지라면 `python -m pip install {what}` 명령으로 설치하세요. 백준에는 표준 라이브러리만 있습니다."
            ),
            LackKind::NodePackage => say!(
                lang,
                "this program cannot be judged: it needs {what}, which LeetCode has and talchul lacks\nInstall it with `npm install {what}`, in the folder where you run talchul.",
                "채점할 수 없습니다: 이 프로그램에 필요한 패키지({what})가 LeetCode에는 있지만 talchul에는 없습니다\ntalchul을 실행하는 폴더에서 `npm install {what}` 명령으로 설치하세요."
            ),
            LackKind::LinuxModule => say!(
                lang,
                "this program cannot be judged: it needs the module {what}, which Python has on Linux but lacks here\nTake that part out, or judge it on Linux or under WSL.",
                "채점할 수 없습니다: 이 프로그램에 필요한 모듈({what})은 Linux의 Python에는 있지만 여기에는 없습니다\n그 부분을 지우거나, Linux 또는 WSL에서 채점하세요."
            ),
            LackKind::SharedMemory => say!(
                lang,
                "this program cannot be judged: {what} needs shared memory, which a confined program lacks\nRead the program, and if you trust it, grade it alone with --unconfined.",
                "채점할 수 없습니다: {what}에 필요한 공유 메모리를 격리된 프로그램은 쓸 수 없습니다\n코드를 읽어 보고 믿을 수 있다면 이 프로그램만 --unconfined로 채점하세요."
            ),
            LackKind::Python2 => say!(
                lang,
                "this program cannot be judged: it seems to be written in Python 2, which talchul lacks\nChange it to Python 3: range for xrange, // to divide whole numbers, print(...), and list(...) around map and zip.",
                "채점할 수 없습니다: Python 2로 작성한 프로그램으로 보이지만 talchul은 Python 2를 지원하지 않습니다\nPython 3에 맞게 고치세요. xrange는 range로, 정수 나눗셈은 //로, print는 print(...)로 바꾸고, map과 zip은 list(...)로 감싸세요."
            ),
            LackKind::NewerVersion => say!(
                lang,
                "this program cannot be judged: it needs {what} or later, which this computer lacks\nInstall that, and put it first on the PATH.",
                "채점할 수 없습니다: {what} 이상이 필요하지만 이 컴퓨터에는 없습니다\n새 버전을 설치하고 PATH의 맨 앞에 두세요."
            ),
            LackKind::Unsupported => say!(
                lang,
                "this program cannot be judged: it needs {what}, which talchul lacks\nWrite it without that.",
                "채점할 수 없습니다: 이 프로그램에 필요한 기능({what})이 talchul에 없습니다\n그 기능을 쓰지 않도록 고치세요."
            ),
        };
        f.write_str(&message)?;
        if !self.evidence.is_empty() {
            let evidence = clipped(&safe(&self.evidence), MAX_EVIDENCE_WIDTH);
            f.write_str(&say!(lang, "\nEvidence: {evidence}", "\n근거: {evidence}"))?;
        }
        Ok(())
    }
}

impl std::error::Error for Lack {}
