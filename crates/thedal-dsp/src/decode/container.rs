//! Takes a file apart into packets, which costs little beside decoding them.

use std::time::Duration;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error as SymphoniaError;
use symphonia::core::formats::{Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;

use super::{damaged, explain, is_cut_short};
use crate::audio::check_rate;
use crate::{Error, ErrorKind};

/// How far a container's times may be from the decoded ones, through encoder delay and padding.
const SLACK_SECONDS: f64 = 0.25;
/// A recorder that writes to a pipe cannot know the length, and declares 2 GiB or more instead.
const PLACEHOLDER_BYTES: u64 = 0x7FFF_0000;

/// The first audio track of a file, still encoded.
pub(super) struct Stream {
    pub(super) parameters: AudioCodecParameters,
    pub(super) packets: Vec<Packet>,
    promised_seconds: Option<f64>,
}

impl Stream {
    /// Stops as soon as the packets' times pass the limit. Headers are too often wrong to ask.
    pub(super) fn read(source: impl MediaSource, limit: Duration) -> Result<Self, Error> {
        if source.byte_len() == Some(0) {
            return Err(ErrorKind::Empty.into());
        }
        let source = MediaSourceStream::new(Box::new(source), Default::default());
        let mut format = symphonia::default::get_probe()
            .probe(&Default::default(), source, Default::default(), Default::default())
            .map_err(|error| match error {
                SymphoniaError::Unsupported(what) if what.contains("probe") => {
                    ErrorKind::NotAudio.into()
                }
                other => explain(other),
            })?;
        let no_track = || ErrorKind::Unsupported("it has no audio track".into());
        let track = format.default_track(TrackType::Audio).ok_or_else(no_track)?.clone();
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let parameters = parameters.ok_or_else(no_track)?.clone();
        parameters.sample_rate.map(check_rate).transpose()?;

        let tick = track.time_base.map_or(0.0, f64::from);
        let mut packets: Vec<Packet> = Vec::new();
        loop {
            let packet = match format.next_packet() {
                Ok(Some(packet)) if packet.track_id == track.id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => break,
                // A live recording just stops. `check_complete` finds those that should not have.
                Err(error) if is_cut_short(&error) && !packets.is_empty() => break,
                Err(error) => return Err(explain(error)),
            };
            let start = packets.first().unwrap_or(&packet).pts;
            let ticks = packet.pts.get() as f64 - start.get() as f64;
            if ticks * tick > limit.as_secs_f64() + SLACK_SECONDS {
                return Err(ErrorKind::TooLong(limit).into());
            }
            packets.push(packet);
        }
        Ok(Self { promised_seconds: promised_seconds(&track, &parameters), parameters, packets })
    }

    /// Fails if the header promised clearly more than was decoded.
    pub(super) fn check_complete(&self, decoded: Duration) -> Result<(), Error> {
        let decoded = decoded.as_secs_f64();
        match self.promised_seconds {
            Some(promised) if promised > decoded + SLACK_SECONDS => {
                Err(damaged(format!("it is cut short, at {decoded:.1} of {promised:.1} seconds")))
            }
            _ => Ok(()),
        }
    }
}

fn promised_seconds(track: &Track, parameters: &AudioCodecParameters) -> Option<f64> {
    let frames = track.num_frames?;
    let channels = parameters.channels.as_ref().map_or(1, |channels| channels.count()) as u64;
    let bytes = u64::from(parameters.bits_per_sample.unwrap_or(8)).div_ceil(8);
    let is_placeholder = frames.saturating_mul(channels * bytes) >= PLACEHOLDER_BYTES;
    // Without the encoder's own header, an MP3's length is a guess from its first frames.
    let is_guess = parameters.codec == CODEC_ID_MP3 && track.delay.is_none();
    let seconds = frames as f64 / f64::from(parameters.sample_rate?);
    (!is_placeholder && !is_guess).then_some(seconds)
}
