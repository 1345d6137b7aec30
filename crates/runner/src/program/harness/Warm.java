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
import java.util.jar.JarFile;

/**
 * Runs a program once for each byte on standard input, with its classes loaded anew.
 *
 * <p>Each run has ../input, ../output and ../errors as its standard streams, and its exit code is
 * printed on a line. A first line says that all is ready.
 */
public final class Warm extends ClassLoader {
    /** With {@link #exit}, these take the place of System's and FileDescriptor's in the program. */
    public static FileDescriptor in, out, err;

    /** The bytes that follow each tag of a class file's constant pool, but for text. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final Map<String, byte[]> FILES = new ConcurrentHashMap<>();
    private static URLClassLoader program;
    private static Closeable[] streams;
    private static BufferedReader lines;
    private static volatile Integer status = 0;
    /** Hooks run only if the machine really shuts down. */
    private static volatile boolean hasHooks;

    /** The words are the folder or the jar of the program, its class if that is no jar, and its arguments. */
    public static void main(String[] words) throws Exception {
        program = new URLClassLoader(new URL[] {new File(words[0]).toURI().toURL()}, null);
        String name = words.length > 1 ? words[1] : new JarFile(words[0]).getManifest().getMainAttributes().getValue("Main-Class");
        String[] arguments = Arrays.copyOfRange(words, Math.min(2, words.length), words.length);
        InputStream requests = System.in;
        for (PrintStream replies = System.out; ; run(name, arguments)) {
            replies.println(status);
            if (requests.read() < 0) Runtime.getRuntime().halt(0);
        }
    }

    public static void exit(int code) {
        end(code);
        throw new Error("the program has exited");
    }

    /** Takes the place of IO.readln, which would go on reading the input of the first run. */
    public static synchronized String readln() {
        if (lines == null) lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try {
            return lines.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    public static String readln(String prompt) {
        System.out.print(prompt);
        return readln();
    }

    private static synchronized void end(int code) {
        if (status != null) return;
        if (hasHooks) System.exit(code);
        status = code;
        try {
            for (Closeable stream : streams) stream.close();
        } catch (IOException error) {
            status = 1;
        }
    }

    private static void run(String name, String[] arguments) throws Exception {
        FileInputStream input = new FileInputStream("../input");
        FileOutputStream output = new FileOutputStream("../output"), errors = new FileOutputStream("../errors");
        streams = new Closeable[] {input, output, errors};
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(output));
        System.setErr(new PrintStream(errors));
        lines = null;
        status = null;
        int[] code = {0};
        Thread main = new Thread(() -> {
            try {
                launch(new Warm().loadClass(name), arguments);
            } catch (Throwable error) {
                (error instanceof InvocationTargetException ? error.getCause() : error).printStackTrace();
                code[0] = 1;
            }
        });
        main.start();
        for (Thread next = main; next != null; next = otherThread()) next.join();
        end(code[0]);
    }

    /** Calls main as Java 25 does: it need not be static, and need not take the arguments. */
    private static void launch(Class<?> type, String[] arguments) throws Exception {
        Method main = findMain(type, String[].class);
        if (main == null) main = findMain(type);
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    /** The main method with these parameters that the class has or inherits, or null. */
    private static Method findMain(Class<?> type, Class<?>... parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                boolean isMain = method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters);
                if (isMain && !Modifier.isPrivate(method.getModifiers())) return method;
            }
        }
        return null;
    }

    /** One that would keep the machine alive. */
    private static Thread otherThread() {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        for (int index = Thread.enumerate(threads); index-- > 0; ) {
            if (threads[index] != Thread.currentThread() && !threads[index].isDaemon()) return threads[index];
        }
        return null;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        boolean isShared = name.startsWith("java.") || name.startsWith("kotlin.") || name.equals("talchul.Warm");
        byte[] file = isShared ? null : FILES.computeIfAbsent(name, Warm::read);
        return file == null ? super.loadClass(name, resolve) : defineClass(name, file, 0, file.length);
    }

    private static byte[] read(String name) {
        URL url = program.findResource(name.replace('.', '/') + ".class");
        if (url == null) return null;
        try (InputStream stream = new BufferedInputStream(url.openStream())) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next; (next = stream.read()) >= 0; ) bytes.write(next);
            return redirected(bytes.toByteArray());
        } catch (IOException error) {
            return null;
        }
    }

    /** A class file in which System.exit, IO.readln and the descriptors are members of this class. */
    private static byte[] redirected(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] starts = new int[count];
        String[] texts = new String[count];
        for (int index = 1; index < count; index++) {
            int tag = bytes[starts[index] = end];
            int size = tag == 1 ? 2 + file.getChar(end + 1) : SIZES[tag];
            if (tag == 1) texts[index] = new String(bytes, end + 3, size - 2, StandardCharsets.ISO_8859_1);
            // A long or a double takes two entries.
            if (tag == 5 || tag == 6) index++;
            end += 1 + size;
        }
        for (int start : starts) {
            boolean isMember = start > 0 && (bytes[start] == 9 || bytes[start] == 10);
            if (!isMember) continue;
            String owner = texts[file.getChar(starts[file.getChar(start + 1)] + 1)];
            String member = owner + "." + texts[file.getChar(starts[file.getChar(start + 3)] + 1)];
            hasHooks |= member.equals("java/lang/Runtime.addShutdownHook");
            if (member.matches("java/lang/System.exit|java/lang/IO.readln|java/io/FileDescriptor.(in|out|err)")) {
                file.putChar(start + 1, (char) (count + 1));
            }
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream data = new DataOutputStream(result);
        data.write(bytes, 0, end);
        data.writeByte(1);
        data.writeUTF("talchul/Warm");
        data.writeByte(7);
        data.writeShort(count);
        data.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }
}
