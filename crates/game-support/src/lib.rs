#![doc = include_str!("../README.md")]

pub mod file;
pub mod memory;
pub mod pool;
pub mod shard;
pub mod stop;
pub mod threads;
