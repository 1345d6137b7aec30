package talchul;

import java.io.BufferedReader;
import java.io.FileOutputStream;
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
 * Calls the method of a solution on the JSON arguments on standard input, and saves its values.
 *
 * <p>The input may hold the arguments of several calls. They are made in turn, each on a new object,
 * and each value is added to the file as a line of its own.
 */
public final class Call {
    private final String json;
    private int at;

    private Call(String json) {
        this.json = json;
    }

    private Object parse(Class<?> type) {
        if (type.isArray()) {
            List<Object> items = new ArrayList<>();
            while (json.charAt(at++) != ']') items.add(parse(type.getComponentType()));
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
            return array;
        }
        int start = at;
        while (at < json.length() && json.charAt(at) != ',' && json.charAt(at) != ']') at++;
        if (type == String.class) return json.substring(start + 1, at - 1);
        if (type == char.class) return json.charAt(start + 1);
        return Integer.valueOf(json.substring(start, at));
    }

    /** A new object of a class. One that is nested in another may need an object of that too. */
    private static Object create(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    /** The words are the solution's class, the method's name, the values' file, and the type of each argument. */
    public static void main(String[] words) throws Exception {
        Class<?>[] types = new Class<?>[words.length - 3];
        for (int index = 0; index < types.length; index++) {
            types[index] = words[index + 3].equals("I") ? int.class : Class.forName(words[index + 3]);
        }
        List<String> lines = new ArrayList<>();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = input.readLine()) != null; ) lines.add(line);

        Class<?> solution = Class.forName(words[0]);
        Method method = solution.getDeclaredMethod(words[1], types);
        method.setAccessible(true);
        try (FileOutputStream values = new FileOutputStream(words[2])) {
            for (int first = 0; first < lines.size(); first += types.length) {
                Object[] arguments = new Object[types.length];
                for (int index = 0; index < types.length; index++) {
                    arguments[index] = new Call(lines.get(first + index)).parse(types[index]);
                }
                Object value = method.invoke(create(solution), arguments);
                values.write(String.valueOf(value).concat("\n").getBytes("UTF-8"));
            }
        } catch (InvocationTargetException wrapper) {
            Throwable error = wrapper.getCause();
            error.setStackTrace(Arrays.stream(error.getStackTrace())
                .filter(frame -> !frame.getClassName().matches(".*\\.reflect\\..*|talchul\\.Call"))
                .toArray(StackTraceElement[]::new));
            error.printStackTrace();
            System.exit(1);
        }
    }
}
