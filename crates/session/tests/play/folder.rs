use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use plyforge_session::{GameFolder, GameId, GameStore, StoreError, Version};
use tempfile::TempDir;

fn folder() -> (TempDir, GameFolder) {
    let home = TempDir::new().unwrap();
    let folder = GameFolder::new(home.path().join("games"));
    (home, folder)
}

fn id(name: &str) -> GameId {
    name.parse().unwrap()
}

fn create(folder: &Path, name: &str, hours_old: u64) {
    fs::create_dir_all(folder).unwrap();
    let modified = SystemTime::now() - Duration::from_hours(hours_old);
    File::create(folder.join(name)).unwrap().set_modified(modified).unwrap();
}

fn names(folder: &Path) -> Vec<String> {
    let name = |it: std::io::Result<fs::DirEntry>| it.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

#[test]
fn a_write_replaces_only_the_version_that_it_names() {
    let ((_home, folder), game) = (folder(), id("game"));
    let version = |bytes: &[u8]| Some(Version::of(bytes));
    assert_eq!(folder.write(&game, b"1", version(b"")), Err(StoreError::Conflict));
    folder.write(&game, b"1", None).unwrap();
    for wrong in [None, version(b"2")] {
        assert_eq!(folder.write(&game, b"3", wrong), Err(StoreError::Conflict));
    }
    folder.write(&game, b"2", version(b"1")).unwrap();
    assert_eq!(fs::read(folder.location(&game)).unwrap(), b"2");
    assert_eq!(names(folder.path().unwrap()), ["game.jsonl"]);
    assert_eq!(folder.delete(&game, Version::of(b"other")), Err(StoreError::Conflict));
    let version = Version::of(&folder.read(&game).unwrap());
    folder.delete(&game, version).unwrap();
    assert_eq!(folder.read(&game), Err(StoreError::Missing(game.clone())));
    assert_eq!(folder.delete(&game, version), Err(StoreError::Missing(game)));
}

#[test]
fn concurrent_writers_lose_no_acknowledged_write() {
    let ((_home, folder), game) = (folder(), id("game"));
    folder.write(&game, b"", None).unwrap();
    let append = || loop {
        let held = folder.read(&game).unwrap();
        match folder.write(&game, &[&held, &b"x"[..]].concat(), Some(Version::of(&held))) {
            Err(StoreError::Conflict) => {}
            written => return written.unwrap(),
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|_| append()));
        }
    });
    assert_eq!(folder.read(&game).unwrap().len(), 40);
}

#[test]
fn the_list_has_the_games_newest_first() {
    let (_home, folder) = folder();
    assert_eq!(folder.list().unwrap(), []);
    for (name, age) in
        [("b.jsonl", 1), ("a.jsonl", 2), ("c.jsonl", 3), ("d.txt", 0), ("E.jsonl", 0)]
    {
        create(folder.path().unwrap(), name, age);
    }
    let listed: Vec<_> = folder.list().unwrap().into_iter().map(|it| it.0).collect();
    assert_eq!(listed, ["b", "a", "c"].map(id));
}

#[test]
fn leftovers_of_killed_writers_go_when_games_are_listed_or_begun() {
    for is_listed in [true, false] {
        let (_home, folder) = folder();
        let path = folder.path().unwrap();
        for (name, age) in
            [(".plyforge-1.tmp", 0), (".tmpAbC123", 25), (".tmpNew123", 23), (".tmp", 25)]
        {
            create(path, name, age);
        }
        match is_listed {
            true => drop(folder.list().unwrap()),
            false => folder.write(&id("game"), b"", None).unwrap(),
        }
        assert_eq!(
            Vec::from_iter(names(path).iter().filter(|it| it.contains("tmp"))),
            [".tmp", ".tmpNew123"]
        );
    }
}

#[test]
fn a_huge_file_is_refused_and_left_alone() {
    let ((_home, folder), game) = (folder(), id("game"));
    folder.write(&game, b"", None).unwrap();
    let resize = |bytes| File::create(folder.location(&game)).unwrap().set_len(bytes).unwrap();
    resize(16 << 20);
    assert!(folder.read(&game).is_ok());
    resize(33 << 20);
    assert!(folder.write(&game, b"", None).unwrap_err().to_string().contains("32 MB"));
}

#[test]
fn a_folder_that_cannot_be_used_is_named() {
    let (_home, folder) = folder();
    fs::write(folder.path().unwrap(), "").unwrap();
    let error = folder.write(&id("game"), b"", None).unwrap_err().to_string();
    assert!(error.starts_with("cannot write") && error.contains("games"), "{error}");
    assert!(folder.list().unwrap_err().to_string().starts_with("cannot read"));
    let error = GameFolder::default().write(&id("game"), b"", None).unwrap_err();
    assert!(error.to_string().contains("PLYFORGE_HOME"));
}
