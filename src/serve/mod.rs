//! Games in the browser.
