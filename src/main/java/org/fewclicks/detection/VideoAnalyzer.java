package org.fewclicks.detection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.video.ChunkLayout;
import org.fewclicks.video.ChunkReader;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;
import org.fewclicks.video.VideoFile;

/** Runs {@link ChunkAnalyzer} on all chunks of a video, and stitches their tracks. A finished video is not decoded again. */
record VideoAnalyzer(DetectorSettings settings, ChunkAnalyzer analyzer, TrackingPipeline tracking, Cache cache) {
    record Result(Video video, List<ActorTrack> tracks, Map<ChunkTracklet, TrackletAnalysis<float[]>> evidenceByPart) {}

    private record AnalyzedChunk(VideoChunk chunk, List<TrackletAnalysis<float[]>> evidence) {}

    /** @param cacheIntermediateResults if true, chunks, trajectories, tokens and features are written to the cache too */
    Result analyzeVideo(Video video, boolean cacheIntermediateResults) {
        return stitchChunks(
                cacheIntermediateResults
                        ? Parallel.map(
                                video.name(),
                                settings.splitVideo(video, cache),
                                chunk -> analyzeChunk(settings.createContext(chunk, cache)))
                        : findAnalyzedChunks(video)
                                .orElseGet(() -> ChunkReader.mapChunks(
                                        video, settings.getEffectiveZoom(), cache, this::analyzeDecodedChunk)));
    }

    Result analyzeFile(VideoFile file) {
        return file.findVideo(cache)
                .map(video -> analyzeVideo(video, false))
                .orElseGet(() -> stitchChunks(
                        ChunkReader.mapChunks(file, settings.getEffectiveZoom(), cache, this::analyzeDecodedChunk)));
    }

    private Optional<List<AnalyzedChunk>> findAnalyzedChunks(Video video) {
        return ChunkLayout.findChunks(video, settings.getEffectiveZoom(), cache)
                .flatMap(chunks -> Optional.of(chunks.stream()
                                .flatMap(chunk -> analyzer
                                        .findEvidence(chunk, tracking, cache)
                                        .map(evidence -> new AnalyzedChunk(chunk, evidence))
                                        .stream())
                                .toList())
                        .filter(analyzed -> analyzed.size() == chunks.size()));
    }

    private AnalyzedChunk analyzeDecodedChunk(ChunkReader.DecodedChunk decoded) {
        return analyzeChunk(ChunkContext.of(decoded, settings.getZoomedTrajectories()));
    }

    private AnalyzedChunk analyzeChunk(ChunkContext context) {
        return new AnalyzedChunk(context.getChunk(), analyzer.analyzeChunk(context, tracking, cache));
    }

    private Result stitchChunks(List<AnalyzedChunk> chunks) {
        Map<ChunkTracklet, TrackletAnalysis<float[]>> evidenceByPart = new HashMap<>();
        chunks.forEach(analyzed -> analyzed.evidence.forEach(
                part -> evidenceByPart.put(new ChunkTracklet(analyzed.chunk, part.tracklet()), part)));
        List<ActorTrack> tracks = tracking.stitchChunks(chunks.stream()
                .map(analyzed -> new TrackingPipeline.TrackedChunk(
                        analyzed.chunk,
                        analyzed.evidence.stream()
                                .map(TrackletAnalysis::tracklet)
                                .toList()))
                .toList());
        return new Result(chunks.getLast().chunk.getSourceVideo(), tracks, evidenceByPart);
    }
}
