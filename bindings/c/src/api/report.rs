//! The report, as text and as codes.

use core::ffi::c_char;

use super::{code, configured};
use crate::error::Error;
use crate::finding::Finding;
use crate::pointer::{output, outputs};
use crate::report_text;
use crate::tuner::Tuner;

/// Writes a few lines about the run for a log. As with `snprintf`, the text is cut to fit
/// `size`, which must be at least 1, and ends in a zero byte; `length` gets that of the whole text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_report(
    tuner: *const Tuner,
    text: *mut c_char,
    size: usize,
    length: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, length) = unsafe { (configured(tuner)?, output(length)?) };
        // SAFETY: by the header's rules.
        let text = unsafe { outputs(text.cast(), size, size.max(1))? };
        length.write(report_text::print(text, tuner));
        Ok(())
    })
}

/// Gives what the report has noticed. `count` gets how many findings there are, and `findings` gets
/// as many of them as it has `room` for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_findings(
    tuner: *const Tuner,
    findings: *mut Finding,
    room: usize,
    count: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, count, places) =
            unsafe { (configured(tuner)?, output(count)?, outputs(findings, room, room)?) };
        let report = tuner.optimizer.report();
        for (place, finding) in places.iter_mut().zip(report.findings()) {
            place.write(finding.into());
        }
        count.write(report.findings().count());
        Ok(())
    })
}
