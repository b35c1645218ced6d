package dev.configtranslator.git.repository;

import com.google.common.io.MoreFiles;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.UUID;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.internal.storage.file.Pack;
import org.eclipse.jgit.internal.storage.file.PackIndex;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevObject;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * Limits the number of packs, since each fetch and commit adds one. Like {@code git repack --geometric}, it merges only
 * the small packs and prunes no objects, so its cost is proportional to recent changes and concurrent readers are
 * unaffected.
 */
final class PackCompactor {
    private static final int MAX_PACK_COUNT = 24;
    private static final List<String> EXCLUDING_EXTENSIONS = List.of(".keep", ".bitmap", ".promisor", ".mtimes");

    private PackCompactor() {}

    static void compactPacks(Repository repository) throws IOException {
        var objectDirectory = (ObjectDirectory) repository.getObjectDatabase();
        if (objectDirectory.getPacks().size() <= MAX_PACK_COUNT
                || new File(objectDirectory.getPackDirectory(), "multi-pack-index").exists()) {
            return;
        }
        List<Pack> packs = objectDirectory.getPacks().stream()
                .filter(pack -> EXCLUDING_EXTENSIONS.stream()
                        .noneMatch(extension -> Files.exists(getSiblingPath(pack, extension))))
                .sorted(Comparator.comparingLong(pack -> pack.getPackFile().length()))
                .toList();
        int mergeCount = 0;
        long cumulativeSize = 0;
        for (int i = 0; i < packs.size(); i++) {
            long size = packs.get(i).getPackFile().length();
            mergeCount = size < 2 * cumulativeSize ? i + 1 : mergeCount;
            cumulativeSize += size;
        }
        if (mergeCount > 1) {
            mergePacks(repository, objectDirectory, packs.subList(0, mergeCount));
        }
    }

    private static void mergePacks(Repository repository, ObjectDirectory objectDirectory, List<Pack> packs)
            throws IOException {
        Path packDirectory = objectDirectory.getPackDirectory().toPath();
        // git gc removes files with this prefix that a killed process did not delete.
        Path temporaryPack = packDirectory.resolve("tmp_" + UUID.randomUUID());
        Path temporaryIndex = packDirectory.resolve("tmp_" + UUID.randomUUID());
        try (var walk = new RevWalk(repository);
                var writer = new PackWriter(repository, walk.getObjectReader())) {
            var contents = new LinkedHashSet<RevObject>();
            for (Pack pack : packs) {
                for (PackIndex.MutableEntry entry : pack) {
                    ObjectId id = entry.toObjectId();
                    contents.add(
                            walk.lookupAny(id, walk.getObjectReader().open(id).getType()));
                }
            }
            writer.preparePack(contents.iterator());
            try (OutputStream out =
                    Files.newOutputStream(temporaryPack, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC)) {
                writer.writePack(
                        NullProgressMonitor.INSTANCE,
                        NullProgressMonitor.INSTANCE,
                        new BufferedOutputStream(out, 1 << 20));
            }
            try (OutputStream out =
                    Files.newOutputStream(temporaryIndex, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC)) {
                writer.writeIndex(out);
            }
            String name = "pack-" + writer.computeName().name();
            Path target = packDirectory.resolve(name + ".pack");
            if (!Files.exists(packDirectory.resolve(name + ".idx"))) {
                Files.move(temporaryPack, target, StandardCopyOption.ATOMIC_MOVE);
                Files.move(temporaryIndex, packDirectory.resolve(name + ".idx"), StandardCopyOption.ATOMIC_MOVE);
            }
            objectDirectory.close();
            for (Pack pack : packs) {
                for (String extension : getSiblingPath(pack, ".pack").equals(target)
                        ? List.<String>of()
                        : List.of(".idx", ".rev", ".pack")) {
                    Files.deleteIfExists(getSiblingPath(pack, extension));
                }
            }
        } finally {
            Files.deleteIfExists(temporaryPack);
            Files.deleteIfExists(temporaryIndex);
        }
    }

    private static Path getSiblingPath(Pack pack, String extension) {
        return pack.getPackFile()
                .toPath()
                .resolveSibling(
                        MoreFiles.getNameWithoutExtension(pack.getPackFile().toPath()) + extension);
    }
}
