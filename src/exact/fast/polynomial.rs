//! Minors of a matrix of polynomials, from their values at many points modulo several primes.

use super::minors::from_residues;
use super::radix::Radix;
use super::residues::Residues;
use super::simd::vectorized;
use crate::exact::Rational;

/// A polynomial's whole coefficients, by rising powers.
pub type Coefficients = Vec<Rational>;

pub struct PolynomialMatrix {
    pub width: usize,
    /// Row by row.
    pub entries: Vec<Coefficients>,
}

/// The values of one entry at consecutive points.
type Lanes = [f64; LANES];
const LANES: usize = 16;
/// Far from the small numbers at which the minors of real models vanish.
const FIRST_POINT: usize = 1_000_003;
/// Bounds the memory of one call of `bordered_minors`.
const MOST_COEFFICIENTS: usize = 5_000_000;

fn residues(coefficients: &[Rational], prime: Radix) -> Vec<f64> {
    coefficients.iter().map(|coefficient| prime.residue(coefficient)).collect()
}

fn value_at(residues: &[f64], point: f64, prime: Radix) -> f64 {
    residues.iter().rfold(0.0, |sum, coefficient| prime.reduce(sum * point + coefficient))
}

/// The roots modulo a prime, which must be small enough to try every residue.
fn roots_modulo(polynomial: &[Rational], prime: Radix) -> impl Iterator<Item = f64> + use<> {
    let residues = residues(polynomial, prime);
    (0..prime.word as usize).step_by(LANES).flat_map(move |first| {
        let points = points_from(first, prime);
        let values = vectorized(
            #[inline(always)]
            || values_at(&residues, &points, prime),
        );
        (0..LANES).filter(move |&lane| values[lane] == 0.0).map(move |lane| points[lane])
    })
}

/// Whether a small prime proves that the polynomial has no rational root. Its denominator would divide
/// the highest coefficient, so it would be a root modulo each prime that does not.
pub fn shows_no_rational_root(polynomial: &[Rational]) -> bool {
    let keeps_degree = |prime: &Radix| polynomial.last().is_some_and(|leading| prime.residue(leading) != 0.0);
    Radix::primes_below(128).filter(keeps_degree).any(|prime| roots_modulo(polynomial, prime).next().is_none())
}

fn points_from(first: usize, prime: Radix) -> Lanes {
    std::array::from_fn(|lane| prime.reduce((first + lane) as f64))
}

#[inline(always)]
fn product(left: &Lanes, right: &Lanes, prime: Radix) -> Lanes {
    std::array::from_fn(
        #[inline(always)]
        |lane| prime.reduce(prime.reduce(left[lane]) * right[lane]),
    )
}

#[inline(always)]
fn values_at(residues: &[f64], points: &Lanes, prime: Radix) -> Lanes {
    let mut values = [0.0; LANES];
    for coefficient in residues.iter().rev() {
        for (value, point) in values.iter_mut().zip(points) {
            *value = prime.reduce(*value * point + coefficient);
        }
    }
    values
}

/// By Fermat's little theorem, which suits vector instructions.
#[inline(always)]
fn inverses(digits: &Lanes, prime: Radix) -> Lanes {
    let mut power = [1.0; LANES];
    for bit in (0..=prime.bits()).rev() {
        power = product(&power, &power, prime);
        if (prime.word - 2) >> bit & 1 == 1 {
            power = product(&power, digits, prime);
        }
    }
    power
}

/// Gauss-Jordan elimination along the diagonal. Gives the product of the pivots, unless one is zero.
/// An entry gains one product of digits in each step, and is reduced only when it is read.
#[inline(always)]
fn eliminate(values: &mut [Lanes], width: usize, steps: usize, prime: Radix) -> Option<Lanes> {
    let mut determinant = [1.0; LANES];
    for step in 0..steps {
        let pivot = product(&values[step * width + step], &[1.0; LANES], prime);
        if pivot.contains(&0.0) {
            return None;
        }
        determinant = product(&determinant, &pivot, prime);
        let (inverse, mut tail) = (inverses(&pivot, prime), values[step * width..][step + 1..width].to_vec());
        for entry in &mut tail {
            *entry = product(entry, &inverse, prime);
        }
        let mut factors = tail.clone();
        for row in values.chunks_mut(width) {
            // Flat slices, or the compiler would vectorise across the entries and gather their lanes.
            factors.fill(product(&row[step], &[1.0; LANES], prime));
            let parts = factors.as_flattened().iter().zip(tail.as_flattened());
            for (entry, (factor, part)) in row[step + 1..].as_flattened_mut().iter_mut().zip(parts) {
                *entry -= factor * part;
            }
        }
        values[step * width..][step + 1..width].copy_from_slice(&tail);
    }
    Some(determinant)
}

/// Turns rows of values at consecutive points into rows of coefficients, through Newton's form.
#[inline(always)]
fn interpolate(table: &mut [f64], width: usize, prime: Radix) {
    let degree = table.len() / width - 1;
    for order in 1..=degree {
        let step = prime.invert(order as f64);
        for point in (order..=degree).rev() {
            let (before, here) = table.split_at_mut(point * width);
            for (entry, earlier) in here.iter_mut().zip(&before[(point - 1) * width..]) {
                *entry = prime.reduce((*entry - earlier) * step);
            }
        }
    }
    for order in (0..degree).rev() {
        let point = prime.reduce((FIRST_POINT + order) as f64);
        for power in order..degree {
            let (here, after) = table.split_at_mut((power + 1) * width);
            for (entry, later) in here[power * width..].iter_mut().zip(&*after) {
                *entry = prime.reduce(*entry - point * later);
            }
        }
    }
}

impl PolynomialMatrix {
    pub fn height(&self) -> usize {
        self.entries.len() / self.width
    }

    /// Guesses of the pivots as (row, column), at a root of `vanishing` or else at a typical point.
    /// They come in an order in which each leading minor is not the zero polynomial.
    pub fn likely_pivots(&self, vanishing: Option<&[Rational]>) -> impl Iterator<Item = Vec<(usize, usize)>> {
        // Primes near 4,000 are seldom unlucky, and quick to search for a root.
        let primes = Radix::primes_below(if vanishing.is_some() { 4096 } else { Radix::binary(self.width).word });
        let points = primes.flat_map(move |prime| {
            let typical = vanishing.is_none().then(|| prime.reduce(FIRST_POINT as f64));
            let roots = vanishing.into_iter().flat_map(move |polynomial| roots_modulo(polynomial, prime));
            roots.chain(typical).map(move |point| (prime, point))
        });
        points.map(|(prime, point)| {
            let fill = |row: usize, values: &mut [f64]| {
                for (value, entry) in values.iter_mut().zip(&self.entries[row * self.width..]) {
                    *value = value_at(&residues(entry, prime), point, prime);
                }
            };
            let pivots = Residues::new(prime, self.height(), self.width, fill).pivots();
            pivots.iter().map(|pivot| (pivot.row, pivot.column)).collect()
        })
    }

    pub fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        let entries = rows.iter().flat_map(|row| columns.iter().map(move |column| row * self.width + column));
        Self { width: columns.len(), entries: entries.map(|index| self.entries[index].clone()).collect() }
    }

    /// Bounds on the degree, and on the bits of a coefficient, of a minor on the first `size` rows and one more.
    /// On the unit circle an entry is at most the sum of its coefficients' sizes, so Hadamard's bound serves.
    fn bounds(&self, size: usize) -> (usize, usize) {
        let of_row = |row: &[Coefficients]| {
            let square = |entry: &Coefficients| {
                let sum = entry.iter().fold(Rational::ZERO, |sum, number| &sum + &number.abs());
                &sum * &sum
            };
            let length = row.iter().fold(Rational::ONE, |sum, entry| &sum + &square(entry));
            (row.iter().map(|entry| entry.len().saturating_sub(1)).max().unwrap_or(0), length.bits())
        };
        let mut rows = self.entries.chunks(self.width).map(of_row);
        let first = rows.by_ref().take(size).fold((0, 0), |sum, row| (sum.0 + row.0, sum.1 + row.1));
        let other = rows.fold((0, 0), |most, row| (row.0.max(most.0), row.1.max(most.1)));
        (first.0 + other.0, (first.1 + other.1).div_ceil(2))
    }

    /// The leading minor D of this size, and D times what elimination along its diagonal leaves in the
    /// other columns. By Cramer's rule, those are minors too.
    pub fn bordered_minors(&self, size: usize) -> Option<(Coefficients, Self)> {
        let ((degree, bits), others) = (self.bounds(size), self.width - size);
        let count = 1 + self.height() * others;
        if count.saturating_mul(degree + 1) > MOST_COEFFICIENTS {
            return None;
        }
        let steps = self.entries.len() * size * (degree + 1) / LANES;
        let coefficients = from_residues(size + 2, bits, steps, |prime| {
            vectorized(
                #[inline(always)]
                || self.minors_modulo(prime, size, degree),
            )
        })?;
        let mut minors = vec![Vec::with_capacity(degree + 1); count];
        for (index, coefficient) in coefficients.into_iter().enumerate() {
            minors[index % count].push(Rational::from(coefficient));
        }
        Some((minors.remove(0), Self { width: others, entries: minors }))
    }

    /// A row for each power, with a coefficient for each minor.
    #[inline(always)]
    fn minors_modulo(&self, prime: Radix, size: usize, degree: usize) -> Option<Vec<f64>> {
        let entries: Vec<_> = self.entries.iter().map(|entry| residues(entry, prime)).collect();
        let (count, mut values) = (1 + self.height() * (self.width - size), vec![[0.0; LANES]; entries.len()]);
        let mut table = Vec::with_capacity(count * (degree + LANES));
        for first in (0..=degree).step_by(LANES) {
            let points = points_from(FIRST_POINT + first, prime);
            for (value, entry) in values.iter_mut().zip(&entries) {
                *value = values_at(entry, &points, prime);
            }
            let determinant = eliminate(&mut values, self.width, size, prime)?;
            let mut minors = vec![determinant];
            for entry in values.chunks(self.width).flat_map(|row| &row[size..]) {
                minors.push(product(entry, &determinant, prime));
            }
            table.extend((0..LANES).flat_map(|lane| minors.iter().map(move |minor| minor[lane])));
        }
        table.truncate(count * (degree + 1));
        interpolate(&mut table, count, prime);
        Some(table)
    }
}
