//! Proof files: whatever is accepted is true, and is displayed in a form that is accepted again.

use plyforge::proof::ProofFile;

const MAX_MOVES: u64 = 100_000;

/// Starts of files. All but the first two claim what is false, so no nodes may complete them.
const STARTS: [&str; 6] = [
    "",
    "plyforge-proof 1\ngame connect4\nposition 4455\nat-least 18 4\n1 play 2=0\n2 play 6=0\n",
    "plyforge-proof 1\ngame connect4\nposition 4455\nat-least 19 4\n1 play 2=0\n2 play 6=0\n",
    "plyforge-proof 1\ngame connect4:width=4,height=4\nposition 1122\nat-most -1 3\n",
    "plyforge-proof 1\ngame kalah:pits=2\nposition 1,1:0/1,1:0 1\nat-least 4 3\n",
    "plyforge-proof 1\ngame gomoku:size=5\nposition p1= p2=a1,b1,c1,d1,a2,b2,c2,d2 turn=1\nat-least 1 3\n",
];

/// Checks `data` as a proof. Its first byte picks how the file starts.
pub fn verify_proof(data: &[u8]) {
    let Some((&choice, data)) = data.split_first() else { return };
    let choice = usize::from(choice) % STARTS.len();
    let text = [STARTS[choice].as_bytes(), data].concat();
    let Ok(proof) = ProofFile::verify_within(&text[..], MAX_MOVES) else { return };
    assert!(choice < 2, "a false claim is accepted");
    let again = ProofFile::verify_within(proof.to_string().as_bytes(), MAX_MOVES).unwrap();
    assert_eq!((again.at_least(), again.at_most()), (proof.at_least(), proof.at_most()));
    proof.records().expect("a proof this small fits in a record");
}
