//! Takes a file apart into packets, which costs little beside decoding them.

use std::io::{Cursor, Read};
use std::time::Duration;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource, SeekBuffered};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration as Ticks;

use super::{damaged, explain, is_cut_short, ogg, wav};
use crate::{Error, ErrorKind};

/// How far a container's times may be from the decoded ones, through encoder delay and padding.
const SLACK_SECONDS: f64 = 0.25;
const MAX_PADDING_PACKETS: usize = 3;

/// The first audio track of a file, still encoded.
pub(super) struct Stream {
    pub(super) parameters: AudioCodecParameters,
    pub(super) packets: Vec<Packet>,
    promised_seconds: Option<f64>,
}

impl Stream {
    /// Stops as soon as the packets' times pass the limit. Headers are too often wrong to ask.
    pub(super) fn read(source: impl MediaSource, limit: Duration) -> Result<Self, Error> {
        let mut format = open(source)?;
        let no_track = || ErrorKind::Unsupported("it has no audio track".into());
        let track = format.default_track(TrackType::Audio).ok_or_else(no_track)?.clone();
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let parameters = parameters.ok_or_else(no_track)?.clone();
        // Any binary file may hold bytes that look like the start of these old codecs' frames.
        if [CODEC_ID_MP1, CODEC_ID_MP2].contains(&parameters.codec) {
            return Err(ErrorKind::NotAudio.into());
        }

        let tick = track.time_base.map_or(0.0, f64::from);
        let mut packets: Vec<Packet> = Vec::new();
        loop {
            let packet = match format.next_packet() {
                Ok(Some(packet)) if packet.track_id == track.id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => break,
                // A live recording just stops. `check_complete` finds those that should not have.
                Err(error) if is_cut_short(&error) => break,
                Err(error) => return Err(explain(error)),
            };
            let start = packets.first().unwrap_or(&packet).pts;
            let ticks = packet.pts.get() as f64 - start.get() as f64;
            if ticks * tick > limit.as_secs_f64() + SLACK_SECONDS {
                return Err(ErrorKind::TooLong(limit).into());
            }
            packets.push(packet);
        }
        let mut promised_seconds = track.duration.map(|ticks| ticks.get() as f64 * tick);
        if parameters.codec == CODEC_ID_MP3 {
            keep_false_padding(&mut packets);
            // Without the encoder's own header, the length is a guess from the first frames.
            promised_seconds = promised_seconds.filter(|_| track.delay.is_some());
        }
        Ok(Self { parameters, packets, promised_seconds })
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

fn open<'s>(source: impl MediaSource + 's) -> Result<Box<dyn FormatReader + 's>, Error> {
    let mut source = MediaSourceStream::new(Box::new(source), Default::default());
    let mut start = Vec::new();
    if (&mut source).take(12).read_to_end(&mut start).map_err(ErrorKind::Io)? == 0 {
        return Err(ErrorKind::Empty.into());
    }
    if wav::is_wav(&start) {
        let plain = Cursor::new(wav::plain_header(&mut source)?).chain(source);
        source = MediaSourceStream::new(Box::new(ReadOnlySource::new(plain)), Default::default());
    } else {
        source.seek_buffered(0);
    }
    let is_ogg_file = start.starts_with(ogg::MAGIC) && source.is_seekable();
    if is_ogg_file && ogg::ends_inside_a_page(&mut source).map_err(ErrorKind::Io)? {
        return Err(damaged("it is cut short"));
    }
    let probe = symphonia::default::get_probe();
    probe
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(explain)
}

/// Whatever follows an MP3's supposed end is marked as padding: a second file joined to it, or
/// the rest of one whose length was guessed too low.
fn keep_false_padding(packets: &mut [Packet]) {
    let padding = packets.iter().filter(|packet| packet.trim_end > Ticks::ZERO);
    if padding.count() > MAX_PADDING_PACKETS {
        packets.iter_mut().for_each(|packet| packet.trim_end = Ticks::ZERO);
    }
}
