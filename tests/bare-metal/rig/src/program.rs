//! A linked program: what is in it, and what it prints.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use object::{Object, ObjectSegment, ObjectSymbol};

use crate::{Target, output_of};

#[derive(Clone, Debug)]
pub struct Program {
    pub target: Target,
    pub name: String,
    pub path: PathBuf,
}

/// What a program passed to `board::report`.
#[derive(Clone, Debug)]
pub struct Figures(HashMap<String, u64>);

impl Program {
    /// Runs it to a clean exit, and returns what it printed.
    pub fn run(&self) -> Result<String> {
        output_of(self.target.emulator().arg(&self.path))
    }

    pub fn figures(&self) -> Result<Figures> {
        let figure = |line: &str| {
            let (name, figure) = line.split_once(' ').context("a line without a figure")?;
            Ok((name.into(), figure.parse()?))
        };
        self.run()?.lines().map(figure).collect::<Result<_>>().map(Figures)
    }

    /// Bytes of code, constants and initial values.
    pub fn flash(&self) -> Result<u64> {
        let bytes = fs::read(&self.path)?;
        let file = object::File::parse(&*bytes)?;
        Ok(file.segments().map(|segment| segment.file_range().1).sum())
    }

    pub fn symbols(&self) -> Result<Vec<String>> {
        let bytes = fs::read(&self.path)?;
        object::File::parse(&*bytes)?.symbols().map(|symbol| Ok(symbol.name()?.into())).collect()
    }
}

impl Figures {
    pub fn get(&self, name: &str) -> Result<u64> {
        self.0.get(name).copied().with_context(|| format!("no figure is named {name}"))
    }
}
