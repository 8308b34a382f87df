//! The library's warnings, as records of Python's logger `plyforge`.

use pyo3::prelude::*;

struct PythonLog;

impl log::Log for PythonLog {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("plyforge")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            Python::try_attach(|py| -> PyResult<()> {
                let logger = py.import("logging")?.call_method1("getLogger", ("plyforge",))?;
                logger.call_method1("warning", (record.args().to_string(),)).map(drop)
            });
        }
    }

    fn flush(&self) {}
}

/// Not done on import, since the command has a logger of its own.
pub fn forward_warnings() {
    if log::set_logger(&PythonLog).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
