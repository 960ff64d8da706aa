// java -cp COMPILER Kotlin.java CORPUS CLASSPATH: truth on stdout, from the binding context of the Kotlin 1.9 compiler.
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import org.jetbrains.kotlin.cli.common.CLIConfigurationKeys;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.diagnostics.Severity;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.*;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.resolve.sam.SamConstructorDescriptor;
import org.jetbrains.kotlin.types.error.ErrorUtils;

public class Kotlin {
  static final PrintStream out = new PrintStream(new BufferedOutputStream(System.out));
  static final Map<PsiElement, Integer> ids = new HashMap<>();
  static final Set<String> OPERATORS = Set.of("+", "-", "*", "/", "%", "..", "..<", "+=", "-=", "*=", "/=", "%=", "<", "<=", ">", ">=", "in", "!in");
  static Path root;
  static BindingContext context;

  static String pathOf(KtFile file) { return root.relativize(Path.of(file.getVirtualFilePath())).toString(); }
  static int lineOf(KtFile file, int offset) { return file.getViewProvider().getDocument().getLineNumber(offset) + 1; }
  static <T extends PsiElement> Collection<T> all(KtFile file, Class<T> type) { return PsiTreeUtil.findChildrenOfType(file, type); }

  static boolean isLocal(KtDeclaration declaration) {
    if (declaration instanceof KtParameter parameter && !parameter.hasValOrVar()) return true;
    return PsiTreeUtil.getParentOfType(declaration, KtBlockExpression.class, KtObjectLiteralExpression.class) != null;
  }

  static void declare(KtFile file) {
    for (KtNamedDeclaration each : all(file, KtNamedDeclaration.class)) {
      if (each.getName() == null || each instanceof KtPrimaryConstructor || each instanceof KtTypeParameter || isLocal(each)) continue;
      boolean isInInterface = PsiTreeUtil.getParentOfType(each, KtClassOrObject.class) instanceof KtClass c && c.isInterface();
      String kind = each instanceof KtClassOrObject || each instanceof KtTypeAlias ? "class"
          : each instanceof KtConstructor ? "constructor"
          : !(each instanceof KtNamedFunction function) ? "field"
          : function.getReceiverTypeReference() != null ? "extension"
          : function.isTopLevel() ? "function" : isInInterface ? "interface" : "method";
      ids.put(each, ids.size());
      out.printf("{\"decl\":%d,\"file\":\"%s\",\"name\":\"%s\",\"kind\":\"%s\",\"from\":%d,\"to\":%d}%n", ids.get(each), pathOf(file), each.getName(), kind, lineOf(file, each.getTextRange().getStartOffset()), lineOf(file, each.getTextOffset()));
    }
  }

  /** An inherited or delegated member is its original, and what the compiler writes for a data class is the class. */
  static List<PsiElement> sourcesOf(DeclarationDescriptor descriptor) {
    if (descriptor instanceof CallableMemberDescriptor member) {
      boolean isInherited = member.getKind() == CallableMemberDescriptor.Kind.FAKE_OVERRIDE || member.getKind() == CallableMemberDescriptor.Kind.DELEGATION;
      boolean isWritten = member.getKind() == CallableMemberDescriptor.Kind.SYNTHESIZED;
      if (isInherited || (isWritten && !member.getOverriddenDescriptors().isEmpty()))
        return member.getOverriddenDescriptors().stream().flatMap(each -> sourcesOf(each).stream()).distinct().toList();
      if (isWritten && member.getName().asString().matches("values|valueOf")) return List.of();
    }
    PsiElement source = DescriptorToSourceUtils.descriptorToDeclaration(descriptor.getOriginal());
    if (source instanceof KtPrimaryConstructor constructor) source = constructor.getContainingClassOrObject();
    return source == null ? List.of() : List.of(source);
  }

  static String listOf(List<PsiElement> sources) {
    return sources.stream().filter(ids::containsKey).map(each -> ids.get(each).toString()).collect(Collectors.joining(",", "[", "]"));
  }

  static String verdictOf(ResolvedCall<?> call) {
    if (call == null || ErrorUtils.isError(call.getResultingDescriptor())) return "\"unknown\"";
    DeclarationDescriptor target = call.getResultingDescriptor(), also = null;
    if (target instanceof ConstructorDescriptor constructor) { also = constructor; target = constructor.getConstructedClass(); }
    else if (target.getOriginal() instanceof SamConstructorDescriptor sam) target = sam.getBaseDescriptorForSynthetic();
    else if (call instanceof VariableAsFunctionResolvedCall both) {
      also = both.getVariableCall().getResultingDescriptor();
      if (sourcesOf(target).isEmpty()) target = also;
    }
    List<PsiElement> sources = sourcesOf(target);
    if (sources.isEmpty()) return "\"external\"";
    if (sources.stream().noneMatch(ids::containsKey)) return "\"local\"";
    return "\"resolved\",\"targets\":" + listOf(sources) + (also == null ? "" : ",\"also\":" + listOf(sourcesOf(also)));
  }

  static String formOf(KtExpression call) {
    if (!(call.getParent() instanceof KtQualifiedExpression access) || access.getSelectorExpression() != call) return "plain";
    KtExpression receiver = access.getReceiverExpression();
    if (receiver instanceof KtInstanceExpressionWithLabel) return "self";
    if (context.get(BindingContext.QUALIFIER, receiver) != null) return "module";
    return receiver instanceof KtNameReferenceExpression ? "value" : "chain";
  }

  static void site(KtFile file, int offset, String name, String form, ResolvedCall<?> call) {
    out.printf("{\"file\":\"%s\",\"line\":%d,\"name\":\"%s\",\"form\":\"%s\",\"verdict\":%s}%n", pathOf(file), lineOf(file, offset), name, form, verdictOf(call));
  }

  static void sites(KtFile file) {
    String mentions = all(file, KtNameReferenceExpression.class).stream().map(each -> '"' + each.getReferencedName() + '"').distinct().sorted().collect(Collectors.joining(","));
    out.printf("{\"file\":\"%s\",\"mentions\":[%s]}%n", pathOf(file), mentions);
    for (KtElement each : all(file, KtElement.class)) {
      if (PsiTreeUtil.getParentOfType(each, KtAnnotationEntry.class) != null) continue;
      if (each instanceof KtCallExpression call && call.getCalleeExpression() instanceof KtNameReferenceExpression name)
        site(file, name.getTextOffset(), name.getReferencedName(), formOf(call), CallUtilKt.getResolvedCall(call, context));
      else if (each instanceof KtSuperTypeCallEntry call && !(call.getParent() instanceof KtInitializerList)) {
        var name = call.getCalleeExpression().getConstructorReferenceExpression();
        if (name != null) site(file, name.getTextOffset(), name.getReferencedName(), "plain", CallUtilKt.getResolvedCall(call, context));
      } else if (each instanceof KtConstructorDelegationCall call && !call.isImplicit())
        site(file, call.getTextOffset(), call.isCallToThis() ? "this" : "super", "self", CallUtilKt.getResolvedCall(call, context));
      else if (each instanceof KtBinaryExpression call) {
        var sign = call.getOperationReference();
        boolean isOperator = OPERATORS.contains(sign.getText());
        if (isOperator || sign.getOperationSignTokenType() == null)
          site(file, sign.getTextOffset(), sign.getText(), isOperator ? "operator" : "infix", CallUtilKt.getResolvedCall(call, context));
      } else if (each instanceof KtArrayAccessExpression call) {
        ResolvedCall<?> read = context.get(BindingContext.INDEXED_LVALUE_GET, call), written = context.get(BindingContext.INDEXED_LVALUE_SET, call);
        site(file, call.getIndicesNode().getTextOffset(), "[", "operator", read != null ? read : written != null ? written : CallUtilKt.getResolvedCall(call, context));
      }
    }
  }

  public static void main(String[] args) throws IOException {
    root = Path.of(args[0]).toRealPath();
    var configuration = new CompilerConfiguration();
    configuration.put(CLIConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "corpus");
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    JvmContentRootsKt.addJvmClasspathRoots(configuration, Arrays.stream(args[1].split(File.pathSeparator)).map(File::new).toList());
    ContentRootsKt.addKotlinSourceRoot(configuration, root.toString(), false, null);
    var environment = KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    List<KtFile> files = environment.getSourceFiles().stream().sorted(Comparator.comparing(Kotlin::pathOf)).toList();
    context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(environment.getProject(), files, new NoScopeRecordCliBindingTrace(), configuration, environment::createPackagePartProvider).getBindingContext();
    var errors = context.getDiagnostics().all().stream().filter(each -> each.getSeverity() == Severity.ERROR);
    System.err.println("Compiler errors: " + errors.collect(Collectors.groupingBy(each -> each.getFactory().getName(), TreeMap::new, Collectors.counting())));
    files.forEach(Kotlin::declare);
    files.forEach(Kotlin::sites);
    out.flush();
    System.exit(0);
  }
}
