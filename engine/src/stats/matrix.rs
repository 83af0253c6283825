//! The little linear algebra that ratings need.

pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The pseudo-inverse of a positive semi-definite matrix whose null space is the constant vectors.
pub(super) fn invert_centred(mut matrix: Matrix) -> Matrix {
    let size = matrix.len();
    // Adding a constant makes it definite, and adds a known constant to the inverse.
    let shift = (0..size).map(|i| matrix[i][i]).sum::<f64>() / (size * size) as f64;
    matrix.iter_mut().flatten().for_each(|entry| *entry += shift);
    for pivot in 0..size {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut row[pivot], 1.0);
        row.iter_mut().for_each(|entry| *entry /= divisor);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(entry, by)| *entry -= factor * by);
        }
        matrix[pivot] = row;
    }
    let excess = 1.0 / (shift * (size * size) as f64);
    matrix.iter_mut().flatten().for_each(|entry| *entry -= excess);
    matrix
}
