package org.fewclicks.annotation.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.text.StringEscapeUtils;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;

/** An XML element with its line number. A document is parsed one top-level element at a time, to bound memory. */
record XmlElement(String name, int line, AttributesImpl attributes, StringBuilder content, List<XmlElement> children) {
    private static final int MAX_DEPTH = 64;

    /** Passes each child of the root to {@code consumer}. A DOCTYPE is rejected, so no entity can be declared or loaded. */
    static void readChildren(Path file, InputStream input, String root, Consumer<XmlElement> consumer)
            throws IOException {
        try {
            SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            parsers.newSAXParser().parse(input, new Builder(file, root, consumer));
        } catch (SAXParseException parseException) {
            String cause = String.valueOf(parseException.getMessage());
            throw new BadInputException(
                    file,
                    Math.max(1, parseException.getLineNumber()),
                    cause.contains("disallow-doctype-decl")
                            ? "a DOCTYPE is not allowed, since it can load entities; remove it"
                            : "not well-formed XML: " + cause);
        } catch (SAXException | ParserConfigurationException exception) {
            throw new IllegalStateException(exception);
        }
    }

    /** A new element, to be written. */
    static XmlElement of(String name) {
        return new XmlElement(name, 0, new AttributesImpl(), new StringBuilder(), new ArrayList<>());
    }

    /** A copy that shares the children. */
    XmlElement copy() {
        return new XmlElement(name, line, new AttributesImpl(attributes), content, children);
    }

    /** Sets an attribute, and returns this element. */
    XmlElement set(String key, Object value) {
        int index = attributes.getIndex(key);
        if (index >= 0) {
            attributes.setValue(index, value.toString());
        } else {
            attributes.addAttribute("", "", key, "CDATA", value.toString());
        }
        return this;
    }

    /** Removes an attribute, and returns this element. */
    XmlElement remove(String key) {
        if (attributes.getIndex(key) >= 0) {
            attributes.removeAttribute(attributes.getIndex(key));
        }
        return this;
    }

    /** Returns the new child. */
    XmlElement addChild(String childName) {
        children.add(of(childName));
        return children.getLast();
    }

    /** Returns the new child. */
    XmlElement addChild(String childName, String text) {
        addChild(childName).content.append(text);
        return children.getLast();
    }

    /** Writes this element and its descendants, each on its own line. */
    void write(Writer writer, String indent) throws IOException {
        writer.write(indent + "<" + name);
        for (int i = 0; i < attributes.getLength(); i++) {
            writer.write(" " + attributes.getQName(i) + "=\"" + escape(attributes.getValue(i)) + "\"");
        }
        if (children.isEmpty()) {
            writer.write(
                    content.toString().isBlank() ? "/>\n" : ">" + escape(content.toString()) + "</" + name + ">\n");
            return;
        }
        writer.write(">\n");
        for (XmlElement child : children) {
            child.write(writer, indent + "  ");
        }
        writer.write(indent + "</" + name + ">\n");
    }

    private static String escape(String text) {
        String escaped = StringEscapeUtils.escapeXml10(text);
        if (!escaped.equals(text) && !StringEscapeUtils.unescapeXml(escaped).equals(text)) {
            throw new BadInputException(
                    "XML cannot hold the control character in '" + StringEscapeUtils.escapeJava(text) + "'");
        }
        return escaped.replace("\t", "&#9;").replace("\n", "&#10;").replace("\r", "&#13;");
    }

    Optional<String> findAttribute(String key) {
        return Optional.ofNullable(attributes.getValue(key));
    }

    List<XmlElement> listChildren(String child) {
        return children.stream().filter(other -> other.name.equals(child)).toList();
    }

    Optional<XmlElement> findChild(String child) {
        return listChildren(child).stream().findFirst();
    }

    /** The text of a child, unless that is missing or blank. */
    Optional<String> findText(String child) {
        return findChild(child).map(found -> found.content.toString().strip()).filter(text -> !text.isEmpty());
    }

    private static final class Builder extends DefaultHandler {
        private final Path file;
        private final String root;
        private final Consumer<XmlElement> receiver;
        private final Deque<XmlElement> open = new ArrayDeque<>();
        private @Nullable Locator locator;

        Builder(Path file, String root, Consumer<XmlElement> consumer) {
            this.file = file;
            this.root = root;
            this.receiver = consumer;
        }

        @Override
        public void setDocumentLocator(Locator locator) {
            this.locator = locator;
        }

        @Override
        public void startElement(String uri, String local, String name, Attributes attributes) {
            int line = Objects.requireNonNull(locator).getLineNumber();
            if (open.isEmpty() && !name.equals(root)) {
                throw new BadInputException(file, line, "the root element is <" + name + ">, not <" + root + ">");
            }
            if (open.size() == MAX_DEPTH) {
                throw new BadInputException(file, line, "elements nest deeper than the limit of " + MAX_DEPTH);
            }
            open.push(
                    new XmlElement(name, line, new AttributesImpl(attributes), new StringBuilder(), new ArrayList<>()));
        }

        @Override
        public void characters(char[] text, int start, int length) {
            if (open.size() > 1 && open.element().children.isEmpty()) {
                open.element().content.append(text, start, length);
            }
        }

        @Override
        public void endElement(String uri, String local, String name) {
            XmlElement element = open.pop();
            if (open.size() == 1) {
                receiver.accept(element);
            } else if (!open.isEmpty()) {
                open.element().children.add(element);
            }
        }
    }
}
