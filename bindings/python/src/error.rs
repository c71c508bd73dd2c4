//! The library's errors as Python's exceptions, with the user's names for the parameters.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyTypeInfo, create_exception};
use vmrp::method::{Adaptive, Lean};
use vmrp::{ConfigError, PointError, SnapshotInfo};

create_exception!(vmrp, ReplyError, PyValueError, "The query is not open, or the run is done.");
create_exception!(vmrp, SnapshotError, PyValueError, "The bytes are not a snapshot of this run.");

pub fn raise<Exception: PyTypeInfo>(error: impl Display) -> PyErr {
    PyErr::new::<Exception, _>(error.to_string())
}

pub fn invalid(error: impl Display) -> PyErr {
    raise::<PyValueError>(error)
}

/// What each parameter is called in a message, such as "parameter 'gain'".
#[derive(pyo3::FromPyObject)]
pub struct Labels(Vec<String>);

impl Labels {
    pub fn config_error(&self, error: ConfigError) -> PyErr {
        match error {
            ConfigError::Param { index, .. } => invalid(self.naming(index, error)),
            _ => invalid(error),
        }
    }

    pub fn point_error(&self, error: PointError) -> PyErr {
        match error {
            PointError::NotFinite { index, .. }
            | PointError::OutOfBounds { index, .. }
            | PointError::OffGrid { index, .. } => invalid(self.naming(index, error)),
            _ => invalid(error),
        }
    }

    /// Says what the snapshot in `bytes` is of, where that is the cause.
    pub fn snapshot_error(&self, error: vmrp::SnapshotError, bytes: &[u8]) -> PyErr {
        use vmrp::SnapshotError::{OtherFloat, OtherMethod, OtherReadings, ParamChanged};
        raise::<SnapshotError>(match (error, SnapshotInfo::of(bytes)) {
            (ParamChanged { index, .. }, _) => self.naming(index, error),
            (OtherFloat, Ok(info)) => {
                format!("{error}: declare dtype='{}'", if info.is_f64() { "f64" } else { "f32" })
            }
            (OtherMethod, Ok(info)) if info.is_of::<Lean>() => format!("{error}: the lean one"),
            (OtherMethod, Ok(info)) if info.is_of::<Adaptive>() => {
                format!("{error}: the adaptive one, which Python has only with the default memory")
            }
            (OtherReadings, Ok(info)) => {
                let [residuals, limits] = info.readings();
                format!("{error}: it has residuals={residuals} and limits={limits}")
            }
            _ => error.to_string(),
        })
    }

    fn naming(&self, index: usize, error: impl Display) -> String {
        let position = format!("parameter {index}");
        error.to_string().replacen(&position, self.0.get(index).unwrap_or(&position), 1)
    }
}
