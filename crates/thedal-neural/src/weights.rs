//! Reads a safetensors file piece by piece, so that no table need be in memory whole.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::Pod;
use half::slice::{HalfBitsSliceExt, HalfFloatSliceExt};
use half::{bf16, f16};
use rayon::prelude::*;
use safetensors::Dtype;
use safetensors::tensor::Metadata;

use crate::kernels::Matrix;
use crate::{Error, Precision};

/// The format's own limit.
const MAX_HEADER_BYTES: u64 = 100_000_000;

struct Store {
    path: PathBuf,
    file: Mutex<File>,
    header: Metadata,
    data_start: u64,
}

/// The tensors whose names share a prefix.
#[derive(Clone)]
pub(crate) struct Weights {
    store: Arc<Store>,
    prefix: String,
    pub precision: Precision,
}

impl Weights {
    pub fn open(path: PathBuf, precision: Precision) -> Result<Self, Error> {
        let mut file = File::open(&path).map_err(Error::io(&path))?;
        let size = file.metadata().map_err(Error::io(&path))?.len();
        let mut length = [0; 8];
        let length = file.read_exact(&mut length).map_or(u64::MAX, |()| u64::from_le_bytes(length));
        if length > size.min(MAX_HEADER_BYTES) {
            return Err(Error::model(&path, "not a safetensors file, or one that was cut short"));
        }
        let header: Metadata = serde_json::from_reader(io::BufReader::new((&file).take(length)))
            .map_err(|cause| Error::model(&path, format!("damaged header: {cause}")))?;
        let data_start = 8 + length;
        let expected = data_start.saturating_add(header.data_len() as u64);
        if size != expected {
            return Err(Error::model(
                &path,
                format!("has {size} bytes and should have {expected}"),
            ));
        }
        let store = Arc::new(Store { path, file: Mutex::new(file), header, data_start });
        Ok(Self { store, prefix: String::new(), precision })
    }

    /// The tensors of a part of the network.
    pub fn part(&self, name: &str) -> Self {
        Self { prefix: format!("{}{name}.", self.prefix), ..self.clone() }
    }

    /// Loads the parts `name.0`, `name.1` and so on, in parallel.
    pub fn layers<T: Send>(
        &self,
        name: &str,
        count: usize,
        load: impl Fn(&Self) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        (0..count)
            .into_par_iter()
            .map(|index| load(&self.part(&format!("{name}.{index}"))))
            .collect()
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        Error::model(&self.store.path, cause)
    }

    pub fn has(&self, name: &str) -> bool {
        self.store.header.info(&format!("{}{name}", self.prefix)).is_some()
    }

    /// A tensor of `rows` by `columns`. Dimensions after the first count as one.
    pub fn table(&self, name: &str, rows: usize, columns: usize) -> Result<Table, Error> {
        let name = format!("{}{name}", self.prefix);
        let fault = |cause: String| self.fault(format!("{name} {cause}"));
        let info = self.store.header.info(&name).ok_or_else(|| fault("is missing".into()))?;
        let shape = info.shape.split_first().map(|(&rows, rest)| (rows, rest.iter().product()));
        if shape != Some((rows, columns)) || rows == 0 || columns == 0 {
            let found = &info.shape;
            return Err(fault(format!("has the shape {found:?}, not {rows} by {columns}")));
        }
        if !matches!(info.dtype, Dtype::F32 | Dtype::F16 | Dtype::BF16) {
            return Err(fault(format!("holds {}, not F32, F16 or BF16", info.dtype)));
        }
        let start = self.store.data_start + info.data_offsets.0 as u64;
        Ok(Table { store: self.store.clone(), start, columns, dtype: info.dtype })
    }

    pub fn matrix(&self, name: &str, rows: usize, width: usize) -> Result<Matrix, Error> {
        Ok(Matrix { values: self.table(name, rows, width)?.rows(0..rows)?, width })
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>, Error> {
        self.table(name, length, 1)?.rows(0..length)
    }
}

/// A matrix that stays in its file.
pub(crate) struct Table {
    store: Arc<Store>,
    start: u64,
    columns: usize,
    dtype: Dtype,
}

impl Table {
    pub fn row(&self, row: usize) -> Result<Vec<f32>, Error> {
        self.rows(row..row + 1)
    }

    pub fn rows(&self, rows: Range<usize>) -> Result<Vec<f32>, Error> {
        let values: Vec<f32> = match self.dtype {
            Dtype::F16 => self.read(rows, u16::from_le)?.reinterpret_cast::<f16>().to_f32_vec(),
            Dtype::BF16 => self.read(rows, u16::from_le)?.reinterpret_cast::<bf16>().to_f32_vec(),
            _ => self.read(rows, |value: f32| f32::from_bits(u32::from_le(value.to_bits())))?,
        };
        // A fold, unlike `all`, is vectorised.
        if !values.iter().fold(true, |finite, value| finite & value.is_finite()) {
            return Err(Error::model(&self.store.path, "damaged: a weight is not a number"));
        }
        Ok(values)
    }

    fn read<T: Pod>(&self, rows: Range<usize>, from_le: impl Fn(T) -> T) -> Result<Vec<T>, Error> {
        let mut values = vec![T::zeroed(); rows.len() * self.columns];
        let offset = rows.start as u64 * (self.columns * size_of::<T>()) as u64;
        let mut file = self.store.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.start + offset))
            .and_then(|_| file.read_exact(bytemuck::cast_slice_mut(&mut values)))
            .map_err(Error::io(&self.store.path))?;
        values.iter_mut().for_each(|value| *value = from_le(*value));
        Ok(values)
    }
}
