package talchul;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.jar.JarFile;

/**
 * The server for warm runs: it runs a program many times, without starting the JVM again.
 *
 * <p>It prints a line when it is ready. Then it runs the program once for each byte on standard
 * input, and prints the exit code on a line. The standard streams of a run are the files ../input,
 * ../output and ../errors.
 *
 * <p>Each run has a new object of this class as its class loader, so the program's static fields
 * start afresh. A few members of the standard library would reach beyond the run, such as
 * System.exit. The program's class files are patched to use this class's members of the same names
 * instead, so those public members must keep their names.
 */
public final class Warm extends ClassLoader {
    /** These replace FileDescriptor.in, FileDescriptor.out and FileDescriptor.err in the program. */
    public static FileDescriptor in, out, err;

    /** The members of the standard library that this class replaces, as a regular expression. */
    private static final String REPLACED_MEMBERS =
        "java/lang/System.exit|java/lang/IO.readln|java/io/FileDescriptor.(in|out|err)";

    /** The positions in a class file of the constant pool's count, and of its first entry. */
    private static final int POOL_COUNT_OFFSET = 8, POOL_OFFSET = 10;
    /** The tags that say what an entry of the constant pool is. */
    private static final int TAG_TEXT = 1, TAG_LONG = 5, TAG_DOUBLE = 6, TAG_CLASS = 7, TAG_FIELD = 9, TAG_METHOD = 10;
    /** For each tag, the number of bytes that follow it. The size of a text varies, and is not here. */
    private static final int[] SIZE_BY_TAG = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** The program's class files by class name. Each is read and patched only once. */
    private static final Map<String, byte[]> PATCHED_CLASSES = new ConcurrentHashMap<>();
    /** Finds the program's class files. It is never used to load a class. */
    private static URLClassLoader programFiles;
    /** The three files of the current run. */
    private static Closeable[] runFiles;
    /** The reader behind {@link #readln()}. It is null until the current run needs it. */
    private static BufferedReader inputLines;
    /** The exit code of the latest run. It is null while a run is in progress. */
    private static volatile Integer exitCode = 0;
    /** Whether the program adds shutdown hooks, which run only if the JVM really exits. */
    private static volatile boolean hasShutdownHooks;

    /**
     * The command line has either the program's jar alone, or else the folder with its classes, its
     * main class, and its own arguments.
     */
    public static void main(String[] commandLine) throws Exception {
        String location = commandLine[0];
        programFiles = new URLClassLoader(new URL[] {new File(location).toURI().toURL()}, null);
        String mainClass;
        String[] arguments;
        if (commandLine.length > 1) {
            mainClass = commandLine[1];
            arguments = Arrays.copyOfRange(commandLine, 2, commandLine.length);
        } else {
            mainClass = new JarFile(location).getManifest().getMainAttributes().getValue("Main-Class");
            arguments = new String[0];
        }

        // A run replaces the standard streams, so the server keeps the real ones.
        InputStream requests = System.in;
        PrintStream replies = System.out;
        replies.println(exitCode);
        while (requests.read() >= 0) {
            run(mainClass, arguments);
            replies.println(exitCode);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Replaces System.exit. It ends only the run, and throws so that the program does not go on. */
    public static void exit(int code) {
        endRun(code);
        throw new Error("the program has exited");
    }

    /** Replaces IO.readln, which would go on reading the input of the first run. */
    public static synchronized String readln() {
        if (inputLines == null) {
            inputLines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        }
        try {
            return inputLines.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    public static String readln(String prompt) {
        System.out.print(prompt);
        return readln();
    }

    /** Runs the program once, and waits for every thread that would keep a JVM of its own alive. */
    private static void run(String mainClass, String[] arguments) throws Exception {
        redirectStreams();
        exitCode = null;

        AtomicBoolean hasFailed = new AtomicBoolean();
        Thread mainThread = new Thread(() -> {
            try {
                callMain(new Warm().loadClass(mainClass), arguments);
            } catch (Throwable error) {
                Throwable cause = error instanceof InvocationTargetException ? error.getCause() : error;
                cause.printStackTrace();
                hasFailed.set(true);
            }
        });
        mainThread.start();
        for (Thread thread = mainThread; thread != null; thread = findProgramThread()) {
            thread.join();
        }
        endRun(hasFailed.get() ? 1 : 0);
    }

    /** Opens the files of a run, and makes them the standard streams. */
    private static void redirectStreams() throws IOException {
        FileInputStream input = new FileInputStream("../input");
        FileOutputStream output = new FileOutputStream("../output");
        FileOutputStream errors = new FileOutputStream("../errors");
        runFiles = new Closeable[] {input, output, errors};

        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(output));
        System.setErr(new PrintStream(errors));
        inputLines = null;
    }

    /** Ends the current run, unless it has ended already. */
    private static synchronized void endRun(int code) {
        if (exitCode != null) return;
        if (hasShutdownHooks) System.exit(code);

        exitCode = code;
        try {
            for (Closeable file : runFiles) file.close();
        } catch (IOException error) {
            exitCode = 1;
        }
    }

    /** Calls main as Java 25 does: it need not be static, and need not take the arguments. */
    private static void callMain(Class<?> type, String[] arguments) throws Exception {
        Method main = findMain(type, String[].class);
        if (main == null) main = findMain(type);
        main.setAccessible(true);

        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        Object[] parameters = main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments};
        main.invoke(instance, parameters);
    }

    /** Returns the main method with these parameters that a class has or inherits, or else null. */
    private static Method findMain(Class<?> type, Class<?>... parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                boolean isMain = method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters);
                if (isMain && !Modifier.isPrivate(method.getModifiers())) return method;
            }
        }
        return null;
    }

    /** Returns a running thread that is neither this one nor a daemon, or else null. */
    private static Thread findProgramThread() {
        // The count is only an estimate, so the array has some spare room.
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        int count = Thread.enumerate(threads);
        for (int index = count - 1; index >= 0; index--) {
            Thread thread = threads[index];
            if (thread != Thread.currentThread() && !thread.isDaemon()) return thread;
        }
        return null;
    }

    /** Defines the program's own classes anew in this loader. The libraries are shared by all runs. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;

        boolean isShared = name.startsWith("java.") || name.startsWith("kotlin.") || name.equals("talchul.Warm");
        if (!isShared) {
            byte[] classFile = PATCHED_CLASSES.computeIfAbsent(name, Warm::readAndPatch);
            if (classFile != null) return defineClass(name, classFile, 0, classFile.length);
        }
        return super.loadClass(name, resolve);
    }

    /** Returns the patched class file of one of the program's classes, or null if it has no such class. */
    private static byte[] readAndPatch(String className) {
        URL url = programFiles.findResource(className.replace('.', '/') + ".class");
        if (url == null) return null;
        try (InputStream stream = new BufferedInputStream(url.openStream())) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next = stream.read(); next >= 0; next = stream.read()) {
                bytes.write(next);
            }
            return patch(bytes.toByteArray());
        } catch (IOException error) {
            return null;
        }
    }

    /**
     * Returns a class file in which each of the REPLACED_MEMBERS is a member of this class instead.
     *
     * <p>A class file names every field and method that it uses in a table, its constant pool. The
     * entry for such a member refers to another entry, for the class that owns the member. So it is
     * enough to append an entry for this class, and to change those references. No code changes.
     */
    private static byte[] patch(byte[] bytes) throws IOException {
        ConstantPool pool = new ConstantPool(bytes);
        int warmNameEntry = pool.count;
        int warmClassEntry = pool.count + 1;

        for (int entry = 1; entry < pool.count; entry++) {
            if (!pool.isMember(entry)) continue;
            String member = pool.memberName(entry);
            if (member.equals("java/lang/Runtime.addShutdownHook")) hasShutdownHooks = true;
            if (member.matches(REPLACED_MEMBERS)) pool.setOwner(entry, warmClassEntry);
        }
        ByteBuffer.wrap(bytes).putChar(POOL_COUNT_OFFSET, (char) (pool.count + 2));

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream data = new DataOutputStream(result);
        data.write(bytes, 0, pool.end);
        data.writeByte(TAG_TEXT);
        data.writeUTF("talchul/Warm");
        data.writeByte(TAG_CLASS);
        data.writeShort(warmNameEntry);
        data.write(bytes, pool.end, bytes.length - pool.end);
        return result.toByteArray();
    }

    /**
     * A view of the constant pool of a class file.
     *
     * <p>Its entries are numbered from 1. Each begins with a tag of one byte. Lengths, and references
     * to other entries, are unsigned numbers of two bytes, which ByteBuffer reads as a char.
     */
    private static final class ConstantPool {
        /** One more than the number of the last entry. */
        final int count;
        /** The position in the file of the first byte after the pool. */
        final int end;

        private final ByteBuffer file;
        /** The position in the file of each entry, or 0 for a number that no entry has. */
        private final int[] positions;

        ConstantPool(byte[] bytes) {
            file = ByteBuffer.wrap(bytes);
            count = file.getChar(POOL_COUNT_OFFSET);
            positions = new int[count];

            int position = POOL_OFFSET;
            for (int entry = 1; entry < count; entry++) {
                positions[entry] = position;
                int tag = bytes[position];
                int size = tag == TAG_TEXT ? 2 + file.getChar(position + 1) : SIZE_BY_TAG[tag];
                position += 1 + size;
                // A long or a double uses up two numbers.
                if (tag == TAG_LONG || tag == TAG_DOUBLE) entry++;
            }
            end = position;
        }

        /** Whether an entry names a field or a method. */
        boolean isMember(int entry) {
            if (positions[entry] == 0) return false;
            int tag = file.get(positions[entry]);
            return tag == TAG_FIELD || tag == TAG_METHOD;
        }

        /** Returns a member's owner and name, such as "java/lang/System.exit". */
        String memberName(int entry) {
            int ownerEntry = firstReference(entry);
            int nameAndTypeEntry = secondReference(entry);
            return text(firstReference(ownerEntry)) + "." + text(firstReference(nameAndTypeEntry));
        }

        /** Makes a member belong to the class that `classEntry` names. */
        void setOwner(int entry, int classEntry) {
            file.putChar(positions[entry] + 1, (char) classEntry);
        }

        private int firstReference(int entry) {
            return file.getChar(positions[entry] + 1);
        }

        private int secondReference(int entry) {
            return file.getChar(positions[entry] + 3);
        }

        /** Returns the text of an entry, which has a tag, a length, and then the bytes. */
        private String text(int entry) {
            int length = file.getChar(positions[entry] + 1);
            return new String(file.array(), positions[entry] + 3, length, StandardCharsets.ISO_8859_1);
        }
    }
}
