package workshop.checks.drills;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import workshop.agent.drills.ProgramTime;

/** Points a program's own pauses, timeouts and clock readings at {@link ProgramTime}. */
final class TimeRewriter extends MethodVisitor {
  private static final String TIME = Type.getInternalName(ProgramTime.class);
  private static final String UNIT = "java/util/concurrent/TimeUnit";
  private static final String AMOUNT_AND_UNIT = "JL" + UNIT + ";)";
  private static final String DURATION = "Ljava/time/Duration;";

  private TimeRewriter(MethodVisitor next) {
    super(ASM9, next);
  }

  /** Copies a folder of classes and resources. */
  static void copy(Path from, Path to) {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.resolveSibling("."));
        byte[] bytes = Files.readAllBytes(file);
        Files.write(copy, file.toString().endsWith(".class") ? rewrite(bytes) : bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies those of the named classes that the jars have, each to a file of that name. */
  static void extract(List<String> classNames, List<Path> libraries, Path to) {
    try {
      Files.createDirectories(to);
      for (String name : classNames) {
        for (Path library : libraries.stream().filter(Files::isRegularFile).toList()) {
          try (ZipFile jar = new ZipFile(library.toFile())) {
            ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
            if (entry != null) {
              Files.write(to.resolve(name), rewrite(jar.getInputStream(entry).readAllBytes()));
              break;
            }
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] rewrite(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor methods =
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new TimeRewriter(
                super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        };
    new ClassReader(classFile).accept(methods, 0);
    return writer.toByteArray();
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    switch (owner + "." + name + descriptor) {
      case "java/lang/System.nanoTime()J",
          "java/lang/System.currentTimeMillis()J",
          "java/time/Instant.now()Ljava/time/Instant;" -> {
        callTime(name, descriptor);
        return;
      }
      case UNIT + ".sleep(J)V" -> {
        callTime(name, "(L" + UNIT + ";J)V");
        return;
      }
      case "java/lang/Thread.sleep(J)V" -> callTime("pause", "(J)J");
      case "java/lang/Thread.sleep(" + DURATION + ")V" -> shortenDuration("pause");
      case "java/lang/Thread.join(" + DURATION + ")Z" -> shortenDuration("timeout");
      case "java/lang/Thread.join(J)V" -> callTime("timeout", "(J)J");
      default -> shortenLastArgument(owner, name, descriptor);
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }

  private void shortenLastArgument(String owner, String name, String descriptor) {
    boolean isPause = name.matches("pause|schedule|delayedExecutor");
    if (descriptor.contains(DURATION + ")")
        && owner.matches("org/apache/kafka/clients/.*|workshop/support/StopSignal")) {
      shortenDuration(isPause ? "pause" : name.equals("poll") ? "poll" : "timeout");
    } else if (descriptor.contains(AMOUNT_AND_UNIT)
        // Two amounts in one unit, as in scheduleAtFixedRate, are left alone.
        && !descriptor.contains("J" + AMOUNT_AND_UNIT)
        && owner.startsWith("java/util/concurrent/")
        && !owner.equals(UNIT)) {
      callTime(isPause ? "pause" : "timeout", "(" + AMOUNT_AND_UNIT + "J");
      super.visitFieldInsn(GETSTATIC, UNIT, "NANOSECONDS", "L" + UNIT + ";");
    }
  }

  private void shortenDuration(String method) {
    callTime(method, "(" + DURATION + ")" + DURATION);
  }

  private void callTime(String method, String descriptor) {
    super.visitMethodInsn(INVOKESTATIC, TIME, method, descriptor, false);
  }
}
