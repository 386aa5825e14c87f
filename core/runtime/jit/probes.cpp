#include "runtime/jit/probes.h"

#include "base/diagnostic.h"
#include "runtime/jit/thunk.h"
#include "scalar/type.h"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace heddle::runtime {
namespace {

using Builder = llvm::IRBuilder<>;

llvm::Function& definitionOf(llvm::Module& module, const std::string& name) {
    llvm::Function* function = module.getFunction(name);
    if (!function || function->isDeclaration())
        throw Error(Problem::Unsupported, name + " has no definition that can be called");
    return *function;
}

void callHook(Builder& code, const char* name, llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    llvm::Module* module = code.GetInsertBlock()->getModule();
    code.CreateCall(
        module->getOrInsertFunction(name, llvm::FunctionType::get(code.getVoidTy(), types, false)),
        arguments);
}

/// The one scalar type that a nest of arrays and structs is made of, or null.
llvm::Type* leafOf(llvm::Type* type) {
    if (!type->isAggregateType()) return type;
    llvm::Type* leaf = type->subtypes().empty() ? nullptr : leafOf(type->subtypes().front());
    return llvm::all_of(type->subtypes(), [&](llvm::Type* part) { return leafOf(part) == leaf; }) ? leaf
                                                                                                  : nullptr;
}

int typeCode(llvm::Type* type) {
    using enum scalar::Type;
    const llvm::Type* leaf = leafOf(type);
    if (!leaf) return -1;
    if (leaf->isFloatTy()) return static_cast<int>(F32);
    if (leaf->isDoubleTy()) return static_cast<int>(F64);
    if (leaf->isX86_FP80Ty()) return static_cast<int>(LongDouble);
    // Bytes are left untyped: C lets them hold anything.
    for (const scalar::Type integer : {I16, I32, I64})
        if (leaf->isIntegerTy(8 * scalar::byteSize(integer))) return static_cast<int>(integer);
    return -1;
}

void announce(Builder& code, llvm::Value& object, llvm::Type* type, llvm::Value* count, Storage storage) {
    const llvm::DataLayout& layout = code.GetInsertBlock()->getModule()->getDataLayout();
    llvm::Value* bytes = code.CreateMul(code.CreateZExt(count, code.getInt64Ty()),
                                        code.getInt64(layout.getTypeAllocSize(type)));
    callHook(code, "heddle_object",
             {&object, bytes, code.getInt32(static_cast<int>(storage)), code.getInt32(typeCode(type)),
              code.CreateGlobalString(object.getName())});
}

bool isProgramData(const llvm::GlobalVariable& global) {
    return !global.isDeclaration() && !global.isThreadLocal() && !global.getName().starts_with("llvm.");
}

void announceGlobals(llvm::Module& module) {
    std::vector<llvm::GlobalVariable*> globals;
    for (llvm::GlobalVariable& global : module.globals())
        if (isProgramData(global)) globals.push_back(&global);

    Builder code(module.getContext());
    llvm::Function* constructor = llvm::Function::Create(llvm::FunctionType::get(code.getVoidTy(), false),
                                                         llvm::Function::InternalLinkage, "announce", module);
    code.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", constructor));
    for (llvm::GlobalVariable* global : globals)
        announce(code, *global, global->getValueType(), code.getInt64(1),
                 global->isConstant() ? Storage::Constant : Storage::Global);
    code.CreateRetVoid();
    llvm::appendToGlobalCtors(module, constructor, 0);
}

void announceLocals(llvm::Function& function) {
    std::vector<llvm::AllocaInst*> locals;
    for (llvm::Instruction& instruction : llvm::instructions(function))
        if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
            if (llvm::PointerMayBeCaptured(local, true, true)) locals.push_back(local);

    for (llvm::AllocaInst* local : locals) {
        // Locals of different scopes can share a place, so each is announced where its own life starts.
        std::vector<llvm::Instruction*> births;
        for (llvm::User* user : local->users())
            if (auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user))
                if (marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start) births.push_back(marker);
        if (births.empty()) births.push_back(local);
        for (llvm::Instruction* birth : births) {
            Builder code(birth->getNextNode());
            announce(code, *local, local->getAllocatedType(), local->getArraySize(), Storage::Stack);
        }
    }
}

/// The variables that copies share, each under the name that all copies give it.
std::vector<llvm::GlobalVariable*> shareVariables(llvm::Module& module) {
    std::vector<llvm::GlobalVariable*> shared;
    for (llvm::GlobalVariable& global : module.globals()) {
        if (!isProgramData(global) || global.isConstant()) continue;
        if (global.hasLocalLinkage()) global.setName("static." + global.getName());
        global.setLinkage(llvm::GlobalValue::ExternalLinkage);
        global.setVisibility(llvm::GlobalValue::DefaultVisibility);
        global.setDSOLocal(false);
        shared.push_back(&global);
    }
    return shared;
}

} // namespace

void announceObjects(llvm::Module& module) {
    announceGlobals(module);
    for (llvm::Function& function : module) announceLocals(function);
}

void announceCalls(llvm::Module& module, const std::string& entry) {
    llvm::Function& function = definitionOf(module, entry);
    Builder code(&function.getEntryBlock().front());
    llvm::Value* slots = code.CreateAlloca(code.getPtrTy(), code.getInt32(function.arg_size()));
    for (llvm::Argument& argument : function.args()) {
        if (argument.hasByValAttr())
            announce(code, argument, argument.getParamByValType(), code.getInt64(1), Storage::Argument);
        llvm::Value* copy = code.CreateAlloca(argument.getType());
        code.CreateStore(&argument, copy);
        code.CreateStore(copy, code.CreateConstGEP1_32(code.getPtrTy(), slots, argument.getArgNo()));
    }
    callHook(code, "heddle_capture", {slots});
}

std::vector<std::string> exposeEntry(llvm::Module& module, const std::string& entry) {
    llvm::Function& function = definitionOf(module, entry);
    addThunk(function, entryThunk);
    std::vector<std::string> names;
    for (const llvm::Argument& argument : function.args()) names.push_back(argument.getName().str());
    return names;
}

void keepOnlyEntry(llvm::Module& module) {
    for (llvm::Function& function : module)
        if (!function.isDeclaration() && function.getName() != entryThunk)
            function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

void lendVariables(llvm::Module& module) { shareVariables(module); }

void borrowVariables(llvm::Module& module) {
    for (llvm::GlobalVariable* variable : shareVariables(module)) variable->setInitializer(nullptr);
}

} // namespace heddle::runtime
