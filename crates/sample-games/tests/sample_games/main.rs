//! Every sample game against its rules, published numbers and its own texts.

mod cells;
mod general;
mod hex_and_breakthrough;
mod hidden;
mod layouts;
mod reading;
mod rules;
