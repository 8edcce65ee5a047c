//! Opus, the codec of voice notes and browsers, which symphonia can unpack but not decode.

use ropus::OpusMSDecoder;
use symphonia::core::packet::Packet;

use super::codec::{Codec, Layout};
use super::damaged;
use crate::Error;

const RATE: u32 = 48_000;
/// A packet holds 120 ms at most.
const MAX_FRAMES: usize = 5_760;

pub(super) struct Opus {
    decoder: OpusMSDecoder,
    channels: usize,
    /// The frames of encoder delay that are still to be dropped.
    delay: usize,
    decoded: Vec<i16>,
}

impl Opus {
    /// From the identification header of RFC 7845, section 5.1.
    pub(super) fn new(header: &[u8]) -> Result<Self, Error> {
        let invalid = || damaged("its Opus header is invalid");
        let fields = header.strip_prefix(b"OpusHead").and_then(<[u8]>::split_first_chunk);
        let (&[version, channels, delay_0, delay_1, _, _, _, _, gain_0, gain_1, family], table) =
            fields.ok_or_else(invalid)?;
        // MP4 holds the same fields as version 0, in its own byte order.
        let number = if version == 0 { u16::from_be_bytes } else { u16::from_le_bytes };
        let (streams, coupled, mapping) = match (family, channels, table) {
            (0, 1 | 2, _) => (1, channels - 1, &[0, 1][..]),
            (1.., _, [streams, coupled, mapping @ ..]) => (*streams, *coupled, mapping),
            _ => return Err(invalid()),
        };
        let mapping = mapping.get(..channels.into()).ok_or_else(invalid)?;
        let mut decoder = OpusMSDecoder::new(
            RATE as i32,
            channels.into(),
            streams.into(),
            coupled.into(),
            mapping,
        )
        .map_err(|_| invalid())?;
        decoder.set_gain(number([gain_0, gain_1]).cast_signed().into());
        let (channels, delay) = (channels.into(), number([delay_0, delay_1]).into());
        Ok(Self { decoder, channels, delay, decoded: vec![0; MAX_FRAMES * channels] })
    }
}

impl Codec for Opus {
    fn decode(&mut self, packet: &Packet, interleaved: &mut Vec<f32>) -> Result<Layout, Error> {
        let (bytes, length) = (Some(&*packet.data), packet.data.len() as i32);
        let frames =
            self.decoder.decode(bytes, length, &mut self.decoded, MAX_FRAMES as i32, false);
        let frames = frames.map_err(|_| damaged("an Opus packet is invalid"))? as usize;
        let end = frames.saturating_sub(packet.trim_end.get() as usize);
        let start = self.delay.min(end);
        self.delay -= start;
        let kept = &self.decoded[start * self.channels..end * self.channels];
        interleaved.clear();
        interleaved.extend(kept.iter().map(|&sample| f32::from(sample) / 32_768.0));
        Ok(Layout { rate: RATE, channels: self.channels })
    }
}
