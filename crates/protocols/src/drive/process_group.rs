//! Ending an engine and its descendants with this process, even after `kill -9`.
//!
//! Engines are also kept out of the terminal's process group: Ctrl-C would look like a crash.

pub use platform::ProcessGroup;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// Waits for the end of its input, then kills its process group.
    const WATCHDOG: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

    /// A shell that leads the engine's process group and reads a pipe that only we hold. The
    /// kernel closes the pipe however we die. Linux's parent-death signal would miss the children
    /// of an engine started by a script.
    pub struct ProcessGroup(Child);

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG]).process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let group = Self(shell.spawn().map_err(|error| {
                io::Error::other(format!("/bin/sh, which watches over engines, failed: {error}"))
            })?);
            let child = command.process_group(group.0.id().cast_signed()).spawn()?;
            Ok((group, child))
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // This closes the pipe first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object, whose processes end when its handle is closed.
    pub struct ProcessGroup {
        _job: Job,
    }

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut limits = ExtendedLimitInfo::new();
            limits.limit_kill_on_job_close();
            let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
                let _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok((Self { _job: job }, child))
        }
    }
}
