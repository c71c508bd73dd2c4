//! The names that the parts of the library share.

pub(crate) use core::{array::from_fn, fmt::Debug};

pub(crate) use crate::api::{error::require, param::Setting, settings::*};
pub(crate) use crate::method::{line::*, search::*, *};
pub(crate) use crate::{Config, ConfigError, MetricError, ParamProblem, PointError, ReplyError};
pub(crate) use crate::{Finding, Param, Purpose, Query, QueryId, Report, SnapshotError, Solution};
pub(crate) use crate::{Status, math::*, queries::*, readings::*, run::*, snapshot::*};
pub(crate) use crate::{math::factor::*, space::*, supervisor::*};
