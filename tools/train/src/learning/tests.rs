//! The loop, with a model whose one number depends on every sample and on their order.

use std::fs;
use std::path::Path;

use plyforge_search::framing::BinaryFormat;

use super::*;

struct Toy([f32; 1]);

impl Learner for Toy {
    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PLYFTOY ", version: 1 };
    type Sample = f32;
    type Actor = f32;

    fn new(rng: &mut Rng) -> Self {
        Self([rng.f32()])
    }

    fn parameters(&mut self) -> Vec<&mut [f32]> {
        vec![&mut self.0]
    }

    fn actor(&self) -> f32 {
        self.0[0]
    }

    fn play(actor: &f32, games: u32, stage: TrainingStage, rng: &mut Rng) -> Vec<SelfPlayGame> {
        let game = |_| {
            let label = Some((1_000.0 * (actor + stage.done + rng.f32())) as i16);
            SelfPlayGame { variant: 0, plies: vec![SelfPlayPly { played: 0, best: 0, label }] }
        };
        (0..games).map(game).collect()
    }

    fn samples(_: &f32, game: &SelfPlayGame) -> Vec<f32> {
        game.plies.iter().filter_map(|ply| Some(f32::from(ply.label?) / 1_000.0)).collect()
    }

    fn fit(&mut self, samples: &[f32], _: [f32; 2]) {
        self.0[0] = samples.iter().fold(self.0[0], |mean, sample| mean + (sample - mean) / 1_000.0);
    }

    fn error(actor: &f32, sample: &f32) -> (usize, f64) {
        (0, f64::from(actor - sample))
    }
}

fn schedule(work: &Path, shard: &str) -> TrainingSchedule {
    TrainingSchedule {
        work: work.into(),
        generations: 5,
        stop_after: None,
        games: 1_700,
        nodes: None,
        from: None,
        seed: 7,
        shard: shard.parse().unwrap(),
    }
}

fn undisturbed() -> Option<f32> {
    learn::<Toy>(&schedule(tempfile::tempdir().unwrap().path(), "1/1")).unwrap()
}

/// Leaves a run as a kill would: one generation fitted, and half of the next one played.
fn interrupt(work: &Path) {
    let (whole, half) = (schedule(work, "1/1"), schedule(work, "2/2"));
    let folder = WorkFolder::open(&whole, Toy::FORMAT).unwrap();
    let mut model = Toy::new(&mut Rng::with_seed(whole.seed));
    play::<Toy>(&whole, &folder, &model.actor(), 0).unwrap();
    fit(&whole, &folder, &mut model, 0).unwrap();
    folder.save(&mut model, 1).unwrap();
    play::<Toy>(&half, &folder, &model.actor(), 1).unwrap();
}

#[test]
fn a_resumed_run_ends_as_an_undisturbed_one() {
    let work = tempfile::tempdir().unwrap();
    interrupt(work.path());
    for _ in 0..2 {
        assert_eq!(learn::<Toy>(&schedule(work.path(), "1/1")).unwrap(), undisturbed());
    }
}

#[test]
fn a_run_that_was_ended_early_can_go_on() {
    let work = tempfile::tempdir().unwrap();
    let whole = schedule(work.path(), "1/1");
    let early = learn::<Toy>(&TrainingSchedule { stop_after: Some(2), ..whole.clone() }).unwrap();
    assert!(early.is_some() && early != undisturbed());
    assert_eq!(learn::<Toy>(&whole).unwrap(), undisturbed());
}

#[test]
fn shards_end_as_one_process_does() {
    let work = tempfile::tempdir().unwrap();
    let results = std::thread::scope(|scope| {
        let plans = ["3/3", "1/3", "2/3"].map(|shard| schedule(work.path(), shard));
        plans
            .map(|schedule| scope.spawn(move || learn::<Toy>(&schedule).unwrap()))
            .map(|it| it.join().unwrap())
    });
    assert_eq!(results, [None, undisturbed(), None]);
}

#[test]
fn only_old_games_are_removed() {
    let work = tempfile::tempdir().unwrap();
    fs::write(work.path().join("games-0-0.bin"), "not ours").unwrap();
    learn::<Toy>(&schedule(work.path(), "1/1")).unwrap();
    let exists = |name| work.path().join(name).exists();
    assert_eq!(
        ["games-0-0.bin", "games-002-001.bin", "games-003-001.bin"].map(exists),
        [true, false, true]
    );
}

#[test]
fn other_settings_and_damaged_files_are_refused_by_name() {
    let work = tempfile::tempdir().unwrap();
    interrupt(work.path());
    let refusal = |schedule| learn::<Toy>(&schedule).unwrap_err().to_string();
    assert!(
        refusal(TrainingSchedule { seed: 8, ..schedule(work.path(), "1/1") }).contains("--seed 7")
    );
    for name in ["games-001-001.bin", "model.bin"] {
        let mut bytes = fs::read(work.path().join(name)).unwrap();
        bytes.pop();
        fs::write(work.path().join(name), bytes).unwrap();
        let said = refusal(schedule(work.path(), "1/1"));
        assert!(said.contains(name) && said.contains("checksum"), "{said}");
    }
}

#[test]
fn a_network_replaces_another_only_by_winning_the_gate_match() {
    use crate::kalah::Model;

    let work = tempfile::tempdir().unwrap();
    let args = TrainArgs { schedule: schedule(work.path(), "1/1"), out: None, gate_pairs: 12 };
    let untrained = Model::new(&mut Rng::with_seed(1)).actor().networks.to_bytes();
    let trained = include_bytes!("../../../../crates/games/kalah/assets/networks.bin").to_vec();
    for (offered, kept) in [(&untrained, &untrained), (&trained, &trained), (&untrained, &trained)]
    {
        args.promote::<plyforge_kalah::Kalah>("networks.bin", offered).unwrap();
        assert!(fs::read(work.path().join("networks.bin")).unwrap() == *kept);
        assert!(fs::read(work.path().join(CANDIDATE_FILE)).unwrap() == *offered);
    }
}
