use crate::run;

#[test]
fn bad_arguments_name_the_fault_and_what_is_accepted() {
    for (arguments, words) in [
        ("show chess", &["chess", "connect4", "pente"][..]),
        ("show connect4:width=3", &["width", "4 to 64"]),
        ("show kalah:seeds=4", &["seeds", "stones"]),
        ("show reversi f5 d6 a1", &["move 3", "a1", "legal"]),
        ("show connect4 4455 1", &["score"]),
        ("show pente A1", &["move 1", "K10"]),
        ("perft gomoku:size=infinite --depth 1", &["infinite"]),
        ("analyze kalah --time 5", &["100ms"]),
        ("analyze kalah --threads 1000000", &["1000000 threads"]),
        ("analyze kalah --hash 999999999", &["999999999 MB"]),
        ("analyze kalah --trace", &["--engine classic"]),
        ("analyze reversi --engine classic --eval deny", &["no choice of eval"]),
        ("show kalah --batch - --shard 3/2", &["I/N"]),
        ("play kalah --level 11", &["1 to 10"]),
    ] {
        let run = run(arguments);
        assert_eq!((run.status, run.out.as_str()), (Some(2), ""), "{arguments}");
        for word in words {
            assert!(run.err.contains(word), "{arguments}: {}", run.err);
        }
    }
}

#[test]
fn a_script_that_asks_for_json_is_refused_in_json() {
    let run = run("solve connect4 9 --json --hash 1");
    assert_eq!(run.status, Some(2));
    assert_eq!(run.objects()[0]["line"], 1);
}
