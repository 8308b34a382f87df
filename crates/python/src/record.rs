//! Game records, and reading them from files.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::sync::Mutex;

use plyforge::record::{Node, ReadError, Reader, Record, Written};
use plyforge_records::ReadOptions;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::classes::{PyGame, PyPosition, read_game, result_name};
use crate::errors::{MoveError, RecordError, exclusive, raised};

/// A game with its variations and comments. A place in it is a `line`: the moves from the start.
#[pyclass(name = "Record", module = "plyforge")]
pub struct PyRecord(pub Record);

fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

impl PyRecord {
    fn node(&self, line: &[String]) -> PyResult<Node> {
        line.iter().try_fold(Node::START, |node, mv| {
            let is_named =
                |it: &Node| self.0.last_move(*it).is_some_and(|it| it.eq_ignore_ascii_case(mv));
            let child = self.0.children(node).iter().copied().find(is_named);
            child
                .ok_or_else(|| RecordError::new_err(format!("the record has no move {mv:?} there")))
        })
    }

    fn written(&self, py: Python<'_>, format: &str) -> PyResult<Written> {
        let format = format.parse().map_err(raised::<RecordError>)?;
        let written = self.0.write(format).map_err(raised::<RecordError>)?;
        if !written.left_out.is_empty() {
            let what = written.left_out.join(", ");
            warn(py, format!("{format} has no place for these, so they are left out: {what}"))?;
        }
        Ok(written)
    }
}

#[pymethods]
impl PyRecord {
    #[new]
    fn new(position: &PyPosition) -> Self {
        Self(Record::new(&position.0))
    }

    /// The one game in `text`, which may be in any format. `game` is for a record that names none.
    #[staticmethod]
    #[pyo3(signature = (text, game = None))]
    fn parse(py: Python<'_>, text: String, game: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let (game, encoding) = (game.map(read_game).transpose()?, "utf-8".parse().ok());
        let options = ReadOptions { game, encoding, ..ReadOptions::default() };
        let mut reader = plyforge_records::reader(Cursor::new(text), options);
        match (next_record(py, &mut reader)?, reader.next()) {
            (Some(record), None) => Ok(record),
            (None, _) => Err(RecordError::new_err("the text holds no game")),
            _ => Err(RecordError::new_err("the text holds more than one game; use a Reader")),
        }
    }

    /// The rules.
    #[getter]
    fn game(&self) -> PyGame {
        PyGame(self.0.game().clone())
    }

    /// The moves of the main line, passes included.
    #[getter]
    fn moves(&self) -> Vec<&str> {
        self.0.moves()
    }

    /// `p1`, `p2`, `draw` or None: the board's result, or else the stated one.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.0.result().map(result_name)
    }

    /// The names of player 1 and player 2.
    #[getter]
    fn players(&self) -> (Option<String>, Option<String>) {
        self.0.players.clone().into()
    }

    #[setter]
    fn set_players(&mut self, players: [Option<String>; 2]) {
        self.0.players = players;
    }

    /// When it was played.
    #[getter]
    fn date(&self) -> Option<&str> {
        self.0.date.as_deref()
    }

    #[setter]
    fn set_date(&mut self, date: Option<String>) {
        self.0.date = date;
    }

    /// All else that is said of the game, such as `event`. It is read-only: assign a new mapping.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("types")?.call_method1("MappingProxyType", (&self.0.tags,))
    }

    #[setter]
    fn set_tags(&mut self, tags: &Bound<'_, PyAny>) -> PyResult<()> {
        let tags = tags.py().get_type::<pyo3::types::PyDict>().call1((tags,))?;
        tags.extract::<BTreeMap<_, _>>().map(|tags| self.0.tags = tags)
    }

    /// The position after a line, or else at the end of the main line.
    #[pyo3(signature = (line = None))]
    fn position(&self, line: Option<Vec<String>>) -> PyResult<PyPosition> {
        let node = line.map_or(Ok(self.0.end()), |line| self.node(&line))?;
        Ok(PyPosition(self.0.position(node)))
    }

    /// The moves that follow a line: its own next move, then its variations.
    fn children(&self, line: Vec<String>) -> PyResult<Vec<&str>> {
        let children = self.0.children(self.node(&line)?).iter();
        Ok(children.filter_map(|&it| self.0.last_move(it)).collect())
    }

    /// What is said of a line's last move, or of the start.
    fn comment(&self, line: Vec<String>) -> PyResult<&str> {
        Ok(self.0.comment(self.node(&line)?))
    }

    /// Replaces that comment.
    fn set_comment(&mut self, line: Vec<String>, text: String) -> PyResult<()> {
        self.node(&line).map(|node| self.0.set_comment(node, text))
    }

    /// Adds the moves of a line that are new. A refusal changes nothing.
    fn play(&mut self, line: Vec<String>) -> PyResult<()> {
        let mut record = self.0.clone();
        let end = line.iter().try_fold(Node::START, |node, mv| record.play(node, mv));
        end.map(|_| self.0 = record).map_err(raised::<MoveError>)
    }

    /// The record as text, with a warning of what the format has no place for.
    #[pyo3(signature = (format = "jsonl"))]
    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let written = self.written(py, format)?;
        if written.text.len() != written.bytes().len() {
            return Err(RecordError::new_err(format!("{format} is binary; use write_bytes")));
        }
        Ok(written.text)
    }

    /// As `write`, for any format.
    #[pyo3(signature = (format = "jsonl"))]
    fn write_bytes<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, self.written(py, format)?.bytes()))
    }

    fn __repr__(&self) -> String {
        format!("<Record of {}: {} moves>", self.0.game(), self.0.moves().len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.write(py, "jsonl")?,)))
    }
}

fn next_record(py: Python<'_>, reader: &mut Reader<'_>) -> PyResult<Option<PyRecord>> {
    let entry = py.detach(|| reader.next()).transpose().map_err(|error| match error {
        ReadError::Io(error) => error.into(),
        ReadError::Ambiguous { .. } => {
            RecordError::new_err(format!("{error}; say which with game="))
        }
        _ => raised::<RecordError>(error),
    })?;
    let Some(entry) = entry else { return Ok(None) };
    entry.warnings.iter().try_for_each(|it| warn(py, format!("game {}: {it}", entry.number)))?;
    Ok(Some(PyRecord(entry.record)))
}

/// The games of a file in any format. A bad game raises `RecordError`, and reading may go on.
#[pyclass(name = "Reader", module = "plyforge", frozen)]
pub struct PyReader(Mutex<Reader<'static>>);

#[pymethods]
impl PyReader {
    #[new]
    #[pyo3(signature = (path, game = None, *, encoding = None, join_lines = false))]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        game: Option<&Bound<'_, PyAny>>,
        encoding: Option<&str>,
        join_lines: bool,
    ) -> PyResult<Self> {
        let game = game.map(read_game).transpose()?;
        let encoding = encoding.map(str::parse).transpose().map_err(raised::<RecordError>)?;
        let options = ReadOptions { game, encoding, join_lines, ..ReadOptions::default() };
        let reader = py
            .detach(|| plyforge_records::open(&path, options))
            .map_err(|it| io::Error::new(it.kind(), format!("cannot read {path:?}: {it}")))?;
        Ok(Self(Mutex::new(reader)))
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<PyRecord>> {
        next_record(py, &mut *exclusive(&self.0, "reader")?)
    }
}
