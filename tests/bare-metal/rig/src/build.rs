//! Cross-compiles a package's programs.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{Program, Target, in_repository, output_of};

/// A release build with link-time optimization.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Build<'a> {
    /// The package's directory in the repository.
    pub package: &'a str,
    pub opt_level: &'a str,
    pub features: &'a [&'a str],
    /// What `board::parameters!` gives.
    pub parameters: usize,
    /// A copy of vmrp to use instead of the repository's.
    pub library: Option<&'a Path>,
}

impl Build<'_> {
    /// Builds every named program for every target, in one call of cargo so that all cores work.
    /// They come in the order of the targets, and for each in the order of the names.
    pub fn programs(&self, targets: &[Target], names: &[&str]) -> Result<Vec<Program>> {
        let output = in_repository("target/boards");
        fs::create_dir_all(&output)?;
        // Builds with other settings write the same files, so hold them until they are copied.
        let lock = File::create(output.join("rig.lock"))?;
        lock.lock()?;
        output_of(self.cargo(targets, names)?.arg("--target-dir").arg(&output))?;

        let mut programs = Vec::new();
        for &target in targets {
            let directory = output.join(target.triple());
            let kept = self.keeping_place(&directory)?;
            for &name in names {
                let extension = if target == Target::Wasm { "wasm" } else { "" };
                let file = Path::new(name).with_extension(extension);
                // By renaming, since an emulator may be reading the last copy.
                fs::copy(directory.join("release").join(&file), kept.join("incoming"))?;
                fs::rename(kept.join("incoming"), kept.join(&file))?;
                programs.push(Program { target, name: name.into(), path: kept.join(file) });
            }
        }
        Ok(programs)
    }

    fn cargo(&self, targets: &[Target], names: &[&str]) -> Result<Command> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(in_repository(self.package))
            .args(["build", "--quiet", "--release", "--features", &self.features.join(",")])
            .args(names.iter().flat_map(|name| ["--bin", name]))
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", self.opt_level)
            .env("PARAMETERS", self.parameters.to_string())
            // It would replace each target's own flags.
            .env_remove("RUSTFLAGS");
        for target in targets {
            let (triple, flags) = (target.triple(), target.rustc_flags()?);
            let setting = format!("target.{triple}.rustflags={flags:?}");
            cargo.args(["--target", triple, "--config", &setting]);
        }
        if let Some(library) = self.library {
            cargo.args(["--config", &format!("paths=[{:?}]", library.canonicalize()?)]);
        }
        Ok(cargo)
    }

    fn keeping_place(&self, directory: &Path) -> Result<PathBuf> {
        let mut settings = DefaultHasher::new();
        self.hash(&mut settings);
        let place = directory.join(format!("programs/{:016x}", settings.finish()));
        fs::create_dir_all(&place)?;
        Ok(place)
    }
}
