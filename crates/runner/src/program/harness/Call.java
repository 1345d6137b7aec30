package talchul;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Calls the method of a solution, and saves the values that it returns.
 *
 * <p>Standard input has the method's arguments as JSON, one on each line. It may hold the arguments
 * of several calls. The calls are made in turn, each on a new object, and each value is added to a
 * file as one line.
 *
 * <p>An object of this class is a parser for one line. The judge writes its JSON without spaces or
 * escapes, so the parser need not handle them.
 */
public final class Call {
    private final String json;
    /** The index of the next character to read. */
    private int position;

    private Call(String json) {
        this.json = json;
    }

    /**
     * The command line has the solution's class, the method's name, the file for the values, and
     * then the type of each of the method's parameters.
     */
    public static void main(String[] commandLine) throws Exception {
        String className = commandLine[0];
        String methodName = commandLine[1];
        String valueFile = commandLine[2];
        Class<?>[] types = typesNamed(Arrays.copyOfRange(commandLine, 3, commandLine.length));
        List<String> lines = readLines();

        Class<?> solution = Class.forName(className);
        Method method = solution.getDeclaredMethod(methodName, types);
        method.setAccessible(true);

        try (FileOutputStream values = new FileOutputStream(valueFile)) {
            for (int firstLine = 0; firstLine < lines.size(); firstLine += types.length) {
                Object[] arguments = new Object[types.length];
                for (int index = 0; index < types.length; index++) {
                    arguments[index] = new Call(lines.get(firstLine + index)).parse(types[index]);
                }
                Object value = method.invoke(create(solution), arguments);
                values.write(textOf(value).concat("\n").getBytes("UTF-8"));
            }
        } catch (InvocationTargetException wrapper) {
            printWithoutHarnessFrames(wrapper.getCause());
            System.exit(1);
        }
    }

    /** Writes a returned value on one line. Strings, arrays and collections are written as JSON. */
    private static String textOf(Object value) {
        List<String> items = new ArrayList<>();
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) items.add(textOf(item));
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(textOf(Array.get(value, index)));
            }
        } else if (value instanceof String || value instanceof Character) {
            String escaped = value.toString().replace("\\", "\\\\").replace("\"", "\\\"");
            return "\"".concat(escaped).concat("\"");
        } else {
            return String.valueOf(value);
        }
        return "[".concat(String.join(",", items)).concat("]");
    }

    /** Looks up types by names such as "[[I". Class.forName does not know "I", which means int. */
    private static Class<?>[] typesNamed(String[] names) throws ClassNotFoundException {
        Class<?>[] types = new Class<?>[names.length];
        for (int index = 0; index < names.length; index++) {
            types[index] = names[index].equals("I") ? int.class : Class.forName(names[index]);
        }
        return types;
    }

    private static List<String> readLines() throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        List<String> lines = new ArrayList<>();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            lines.add(line);
        }
        return lines;
    }

    /** Creates an object of a class. An inner class also needs an object of its outer class. */
    private static Object create(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        if (!isInner) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        }
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return constructor.newInstance(create(outer));
    }

    /** Prints a stack trace without the frames of this class and of reflection. */
    private static void printWithoutHarnessFrames(Throwable error) {
        StackTraceElement[] solutionFrames = Arrays.stream(error.getStackTrace())
            .filter(frame -> !frame.getClassName().matches(".*\\.reflect\\..*|talchul\\.Call"))
            .toArray(StackTraceElement[]::new);
        error.setStackTrace(solutionFrames);
        error.printStackTrace();
    }

    /** Reads the next value, which is an array, a string, a character or an int. */
    private Object parse(Class<?> type) {
        if (type.isArray()) return parseArray(type.getComponentType());

        int start = position;
        while (position < json.length() && json.charAt(position) != ',' && json.charAt(position) != ']') {
            position++;
        }
        // A string or a character is between quotes.
        if (type == String.class) return json.substring(start + 1, position - 1);
        if (type == char.class) return json.charAt(start + 1);
        return Integer.valueOf(json.substring(start, position));
    }

    private Object parseArray(Class<?> itemType) {
        List<Object> items = new ArrayList<>();
        // This takes the opening bracket, then each comma, and at last the closing bracket.
        while (json.charAt(position++) != ']') {
            items.add(parse(itemType));
        }

        Object array = Array.newInstance(itemType, items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }
}
