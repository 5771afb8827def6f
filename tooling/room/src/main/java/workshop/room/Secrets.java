package workshop.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import workshop.workspace.StateFiles;

/** The room's code, and the keys by which its instructor and attendees are known. */
final class Secrets {
  /** Without 0, 1, I, L and O, which are misread on a projector. */
  private static final String CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

  private static final int CODE_LENGTH = 8;

  private Secrets() {}

  static String newCode() {
    StringBuilder code = new StringBuilder();
    new SecureRandom()
        .ints(CODE_LENGTH, 0, CODE_LETTERS.length())
        .forEach(index -> code.append(CODE_LETTERS.charAt(index)));
    return code.insert(CODE_LENGTH / 2, '-').toString();
  }

  /** The same for each way to type a code. */
  static String plainCode(String typed) {
    return typed.toUpperCase(Locale.ROOT).replaceAll("[-/\\s]", "");
  }

  static String newKey() {
    return UUID.randomUUID().toString();
  }

  static String digest(String secret) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** It takes the same time, however much of a guess is right. */
  static boolean areEqual(String secret, String guess) {
    return MessageDigest.isEqual(guess.getBytes(UTF_8), secret.getBytes(UTF_8));
  }

  /** Creates a folder that other users of the machine cannot look into. */
  static Path privateFolder(Path folder) {
    try {
      Files.createDirectories(folder);
      if (Files.getFileAttributeView(folder, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      return folder;
    } catch (IOException e) {
      throw StateFiles.unusable(folder, e);
    }
  }
}
