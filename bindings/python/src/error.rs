//! The library's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyTypeInfo, create_exception};

create_exception!(vmrp, ReplyError, PyValueError, "The query is not open, or the run is done.");
create_exception!(vmrp, SnapshotError, PyValueError, "The bytes are not a snapshot of this run.");

pub fn raise<Exception: PyTypeInfo>(error: impl Display) -> PyErr {
    PyErr::new::<Exception, _>(error.to_string())
}

pub fn invalid(error: impl Display) -> PyErr {
    raise::<PyValueError>(error)
}
