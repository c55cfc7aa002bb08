//! Verdicts on shell commands, which stand in for solvers, checkers and interactors.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use crate::judge::fixture::{Fixture, Origin};
use crate::judge::referee::{Arbiter, Referee};
use crate::judge::verdict::Verdict::{self, *};
use crate::process::{Limits, Program, MB};
use crate::settings::Judging;

/// Short, for the programs that are meant to pass it.
const SHORT: Duration = Duration::from_millis(300);

/// A problem's folder, and its referee.
struct Court {
    dir: TempDir,
    referee: Referee,
}

/// `None` for accepted.
struct Ruling {
    verdict: Option<Verdict>,
    detail: String,
}

impl Court {
    /// `script` becomes `judge.sh`.
    fn new(table: &str, script: &str) -> Self {
        let dir = TempDir::new().unwrap();
        fs::write(dir.path().join("judge.sh"), script).unwrap();
        let judging = Judging::new(&toml::from_str(table).unwrap(), dir.path()).unwrap();
        let limits = Limits { output: MB, ..Limits::AMPLE };
        Self { referee: Referee::new(&judging, limits, dir.path(), None).unwrap(), dir }
    }

    fn hurry_solver(mut self) -> Self {
        self.referee.stage.limits.time = SHORT;
        self
    }

    fn hurry_judge(mut self) -> Self {
        if let Arbiter::Checker(checker) = &mut self.referee.arbiter {
            checker.limits.time = SHORT;
        }
        self.referee.interactor.iter_mut().for_each(|it| it.limits.time = SHORT);
        self
    }

    /// With the input `input` and the answer `ok`.
    fn judge(&self, solver: &str) -> Ruling {
        self.judge_on(solver, "a", b"input\n", Some(b"ok\n"))
    }

    fn judge_on(&self, solver: &str, name: &str, input: &[u8], answer: Option<&[u8]>) -> Ruling {
        let write = |file: &str, bytes: &[u8]| {
            fs::write(self.dir.path().join(file), bytes).unwrap();
            self.dir.path().join(file)
        };
        let fixture = Fixture {
            name: name.into(),
            input: Some(write("case.in", input)),
            expected: answer.map(|answer| write("case.out", answer)).into_iter().collect(),
            origin: Origin::Project,
        };
        let solver = Program { executable: "sh".into(), args: vec!["-c".into(), solver.into()] };
        let failure = self.referee.judge_fixture(&solver, &fixture).unwrap().outcome.err();
        let verdict = failure.as_ref().map(|failure| failure.verdict);
        Ruling { verdict, detail: failure.map(|failure| failure.detail).unwrap_or_default() }
    }

    #[track_caller]
    fn gives(&self, cases: &[(&str, Option<Verdict>)]) {
        for (solver, verdict) in cases {
            let ruling = self.judge(solver);
            assert_eq!(ruling.verdict, *verdict, "{solver}\n{}", ruling.detail);
        }
    }
}

impl Ruling {
    #[track_caller]
    fn is(self, verdict: impl Into<Option<Verdict>>) -> Self {
        assert_eq!(self.verdict, verdict.into(), "{}", self.detail);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.detail.contains(text), "no {text:?} in:\n{}", self.detail);
        self
    }
}

#[test]
fn answers_crashes_and_floods() {
    Court::new("", "").gives(&[
        ("echo ok", None),
        ("echo ok; echo debug >&2", None),
        ("echo no", Some(WrongAnswer)),
        ("true", Some(WrongAnswer)),
        ("printf ok", Some(PresentationError)),
        ("printf 'ok\\r\\n'", Some(PresentationError)),
        ("echo ok; exit 3", Some(RuntimeError)),
        ("echo no >&2; exit 1", Some(RuntimeError)),
        ("kill -ABRT $$", Some(RuntimeError)),
        ("yes", Some(WrongAnswer)),
        ("yes >&2", Some(WrongAnswer)),
    ]);
}

#[test]
fn an_invalid_input_must_be_refused_with_a_message() {
    let court = Court::new("checker = 'false'", "");
    let judge = |solver, answer| court.judge_on(solver, "invalid/a", b"", answer);
    judge("echo no >&2; exit 1", None).is(None);
    judge("echo 1; echo no >&2; exit 1", Some(b"1")).is(None);
    judge("echo no >&2; exit 1", Some(b"1")).is(WrongAnswer);
    judge("exit 1", None).is(WrongAnswer).says("no message");
    judge("echo no >&2", None).is(WrongAnswer).says("the status was 0");
    judge("echo no >&2; exit 101", None).is(RuntimeError);
}

#[test]
fn every_failure_shows_the_end_of_the_debug_text_and_the_panic() {
    let court = Court::new("", "").hurry_solver();
    let judge = |end: &str| court.judge(&format!("seq 9000 >&2; {end}")).says("8999\n    9000");
    judge("echo no").is(WrongAnswer);
    judge("sleep 60").is(TimeLimit).says("more than 300 ms");
    judge("while :; do :; done").is(TimeLimit);
    let panic = "printf \"thread 'main' panicked at a.rs:1:\\nit ran dry\\n\" >&2";
    judge(&format!("{panic}; seq 50 >&2; exit 101")).is(RuntimeError).says("it ran dry");
}

#[test]
fn answers_are_cleaned_as_inputs_are() {
    let saved: [&[u8]; 7] = [
        b"1 2\r\n",
        b"1 2\r",
        b"1 2\r\n\x1a",
        b"1\xc2\xa02\n",
        b"1\xa02\n",
        b"\xef\xbb\xbf1 2\n",
        b"\xff\xfe1\0 \x002\0\r\0\n\0",
    ];
    let checker = "echo 1 2 | cmp - \"$1\" && echo 1 2 | cmp - \"$3\"";
    for table in ["", "compare = 'tokens'", "checker = 'sh judge.sh'"] {
        let court = Court::new(table, checker);
        for text in saved {
            court.judge_on("echo 1 2", "a", text, Some(text)).is(None);
            court.judge_on("cat", "a", text, Some(text)).is(None);
        }
    }
    Court::new("", "").judge_on("echo 1 3", "a", b"", Some(saved[2])).is(WrongAnswer);
}

#[test]
fn a_bundle_gets_plain_inputs() {
    let mut court = Court::new("", "");
    let (saved, plain) = (b"\xff\xfe1\0\xa0\x002\0\r\0", b"1 2\n");
    court.judge_on("cat", "a", saved, Some(plain)).is(WrongAnswer);
    court.referee = court.referee.with_plain_inputs();
    court.judge_on("cat", "a", saved, Some(plain)).is(None);
}

#[test]
fn an_input_with_no_answer_is_run_and_shown() {
    let court = Court::new("", "");
    court.judge_on("echo 1234", "a", b"", None).is(NotJudged).says("1234");
    court.judge_on("exit 101", "a", b"", None).is(RuntimeError);
}

#[test]
fn a_testlib_checker() {
    // It makes sure of its arguments, then ends as the solver's output says.
    let script = r#"grep -q input "$1" && grep -q ok "$3" || exit 3; . "$2""#;
    let court =
        Court::new("compare = 'exact'\nchecker = 'sh judge.sh 0.5'", &format!("shift; {script}"));
    // As Python words them.
    let raise = |error| format!(r#"echo 'echo "File /p/judge.sh, line 1 {error}" >&2; exit 1'"#);
    court.gives(&[
        ("echo exit 0", None),
        ("echo exit 1", Some(WrongAnswer)),
        ("echo exit 2", Some(PresentationError)),
        ("echo exit 3", Some(CheckerFailed)),
        ("echo exit 7", Some(WrongAnswer)),
        ("echo exit 101", Some(CheckerFailed)),
        ("echo 'kill -SEGV $$'", Some(CheckerFailed)),
        (&raise("IndexError"), Some(CheckerFailed)),
        (&raise("AssertionError"), Some(WrongAnswer)),
        ("echo 'echo off by 0.5 >&2; exit 1'", Some(WrongAnswer)),
    ]);
    let ends = |words, status| court.judge(&format!("echo 'echo \"{words}\" >&2; exit {status}'"));
    ends("partially correct (0) none", 0).is(PartialScore).says("(0) none");
    ends("partially correct (3) some", 3).is(PartialScore);
    ends("points 0 none", 7).is(PartialScore);
    ends("points 100 all", 7).is(Score).says("points 100");
    court.hurry_judge().judge("echo sleep 60").is(CheckerFailed);

    Court::new("checker = 'sh judge.sh'", "if then").judge("").is(CheckerFailed).says("judge.sh");
    Court::new("checker = './missing'", "").judge("").is(CheckerFailed).says("cannot run");
}

#[test]
fn a_kattis_checker_with_flags() {
    let script = r#"
        grep -q input "$1" && grep -q ok "$2" && [ "$4/$5" = "a b/c" ] || exit 1
        echo "my reason" > "$3judgemessage.txt"
        eval "$(cat)""#;
    let table = "checker = 'sh judge.sh'\nchecker-style = 'kattis'\nvalidator-flags = '\"a b\" c'";
    let court = Court::new(table, script);
    court.judge("echo exit 43").is(WrongAnswer).says("my reason");
    let failed = Some(CheckerFailed);
    court.gives(&[("echo exit 42", None), ("echo exit 0", failed), ("echo exit 1", failed)]);
}

#[test]
fn a_kattis_validators_feedback_is_part_of_its_verdict() {
    let script = r#"cd "$3"; eval "$(cat)""#;
    let checked = Court::new("checker = 'sh judge.sh'\nchecker-style = 'kattis'", script);
    for (court, failed) in
        [(checked, CheckerFailed), (Court::new(KATTIS, script), InteractorFailed)]
    {
        let leaves = |text: &str, file: &str, status: u8| {
            court.judge(&format!("echo 'echo {text} > {file}; exit {status}'"))
        };
        leaves("0", "score.txt", 42).is(PartialScore).says("score.txt: 0");
        leaves("7.5", "score.txt", 42).is(Score).says("7.5");
        leaves("7.5", "score.txt", 43).is(WrongAnswer);
        leaves("nan", "score.txt", 42).is(failed);
        leaves("1", "score_multiplier.txt", 42).is(None);
        leaves("0.5", "score_multiplier.txt", 42).is(PartialScore);
        leaves("2", "score_multiplier.txt", 42).is(failed);
        leaves("", "nextpass.in", 42).is(failed).says("second pass");
        leaves("well done", "teammessage.txt", 42).is(None);
        leaves("a wall", "teammessage.txt", 43).is(WrongAnswer).says("teammessage.txt: a wall");
        leaves("bad answer", "judgeerror.txt", 3).is(failed).says("judgeerror.txt: bad answer");
    }
}

const TESTLIB: &str = "interactor = 'sh judge.sh'";
const KATTIS: &str = "interactor = 'sh judge.sh'\ninteractor-style = 'kattis'";

/// Asks for the double of 21, and then waits for the solver's end.
fn asks_for_42(accepts: u8, rejects: u8) -> String {
    format!(
        r#"grep -q input "$1" || exit 3
        echo 21; read reply
        [ "$reply" = 42 ] || {{ echo -1; echo "not $reply" >&2; exit {rejects}; }}
        cat > /dev/null; exit {accepts}"#
    )
}

#[test]
fn a_dialogue_gets_its_verdicts_in_the_judges_order() {
    for (table, accepts, rejects) in [(TESTLIB, 0, 1), (KATTIS, 42, 43)] {
        let court = Court::new(table, &asks_for_42(accepts, rejects));
        court.gives(&[
            ("read n; echo $((2 * n))", None),
            ("true", Some(WrongAnswer)),
            ("exit 5", Some(RuntimeError)),
            ("read n; echo 42; exit 5", Some(RuntimeError)),
            ("read n; echo 41; read reply; exit 5", Some(WrongAnswer)),
            ("echo 41; while :; do :; done", Some(WrongAnswer)),
            ("yes 41", Some(WrongAnswer)),
        ]);
        let wrong = court.judge("read n; echo thinking >&2; echo 41; read reply").says("not 41");
        wrong.says("judge:  21\n    solver: 41\n    judge:  -1").says("thinking");
        court.judge_on("read n; echo 42", "a", b"input", None).is(None);
    }
}

#[test]
fn a_slow_solver_is_told_from_one_that_waits() {
    let court = Court::new(TESTLIB, &asks_for_42(0, 1)).hurry_solver();
    let waiting = court.judge("read n; printf 42; read reply").is(TimeLimit).says("flush");
    waiting.says("solver: 42 (no line end)");
    for slow in ["read n; echo 42; exec >&-; while :; do :; done", "sleep 60"] {
        let ruling = court.judge(slow).is(TimeLimit);
        assert_eq!(
            ruling.detail.contains("flush"),
            !cfg!(target_os = "linux"),
            "{}",
            ruling.detail
        );
    }
    let echoes = "while read word; do echo $word; done";
    Court::new(TESTLIB, echoes).hurry_solver().judge(&format!("echo 1; {echoes}")).is(TimeLimit);
}

#[test]
fn a_solver_that_never_reads_is_told_so() {
    let replies = "while read word; do echo there is a wall on your left; done";
    let ruling = Court::new(TESTLIB, replies).hurry_solver().judge("yes probe");
    assert!(!ruling.is(TimeLimit).says("is not reading").detail.contains("flush"));
}

#[test]
fn an_interactor_that_crashes_because_the_solver_ended_is_not_blamed() {
    let raises = "echo 'File judge.sh, line 1: EOFError' >&2; exit 1";
    for table in [TESTLIB, KATTIS] {
        for crash in [raises, "exit 101", "kill -ABRT $$"] {
            let court = Court::new(table, &format!("echo 1; read reply; {crash}"));
            court.judge("read n; exit 5").is(RuntimeError);
            court.judge("read n").is(WrongAnswer).says("the solver ended");
        }
    }
    let spins = Court::new(TESTLIB, "until read reply; do :; done").hurry_judge();
    spins.judge("exit 5").is(RuntimeError);
    Court::new(TESTLIB, "cat; exit 3").judge("true").is(InteractorFailed);
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_interactor_still_gets_to_the_solvers_last_words_first() {
    let slow = |end| Court::new(TESTLIB, &format!("sleep 0.3; read reply; sleep 0.3; {end}"));
    slow("exit 1").judge("echo 1; exit 5").is(WrongAnswer);
    slow("exit 101").judge("echo 1").is(InteractorFailed);
}

#[test]
fn an_endless_dialogue_ends_although_each_side_does_little() {
    let echoes = "while read word; do sleep 0.002; echo $word; done";
    let mut court = Court::new(TESTLIB, echoes).hurry_solver();
    court.referee.interactor.iter_mut().for_each(|it| it.limits.time = 3 * SHORT);
    court.judge(&format!("echo 1; {echoes}")).is(TimeLimit);
}

#[test]
fn an_interactors_own_failure_is_not_the_solvers() {
    let solver = "read n || exit 5";
    for (table, script) in [(TESTLIB, "exit 3"), (TESTLIB, "kill -SEGV $$"), (KATTIS, "exit 0")] {
        Court::new(table, script).judge(solver).is(InteractorFailed);
    }
    Court::new("interactor = './missing'", "").judge(solver).is(InteractorFailed);
    Court::new(TESTLIB, "sleep 60").hurry_judge().judge("true").is(InteractorFailed);
    if cfg!(target_os = "linux") {
        for script in ["sleep 60", "while :; do :; done"] {
            Court::new(TESTLIB, script).hurry_judge().judge(solver).is(InteractorFailed);
        }
        Court::new(TESTLIB, "sleep 0.5; echo 1").hurry_solver().judge(solver).is(None);
    }
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote() {
    let table = format!("{TESTLIB}\nchecker = \"sh -c 'cmp -s $2 $3' checker\"");
    let court = Court::new(&table, r#"read word; echo "$word" > "$2""#);
    court.gives(&[("echo ok", None), ("echo no", Some(WrongAnswer))]);
    court.judge_on("echo ok", "a", b"", None).is(NotJudged);
}

#[test]
fn with_no_checker_a_result_that_is_not_the_answer_is_not_accepted() {
    let court = Court::new(TESTLIB, r#"read word; echo "$word" > "$2""#);
    court.gives(&[("echo ok", None), ("echo", None)]);
    court.judge("echo no").is(NotJudged).says("`checker`");
    court.judge_on("echo no", "a", b"", None).is(None);
}
